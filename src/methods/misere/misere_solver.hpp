// Misere play of impartial sums: by a search, as tame games, or by a quotient, whichever is quickest.
// It remembers what it finds, so the cells of a table share their work.
#pragma once

#include "methods/misere/genus_search.hpp"
#include "methods/misere/misere_theory.hpp"
#include "methods/sum_search.hpp"

namespace nimber {

class MisereSolver {
 public:
  explicit MisereSolver(Budget& budget)
      : budget_(budget),
        tame_(make_tame_sums(budget)),
        quotients_(make_quotient_sums(budget)),
        genera_(budget) {}

  Winner winner(const Position& position);
  void solve(const Position& position, const Question& question, Verdict& verdict);
  Genus genus(const Position& position);

  /// For the method `tame` or `quotient`.
  MisereTheory& theory(Technique method) { return method == Technique::tame ? *tame_ : *quotients_; }

 private:
  /// The game keeps its quotient, so earlier positions may have done the work.
  void prefer_known_quotient(const Position& position);
  /// Lets the methods take turns, and gives the one that finished. That method goes first the next time.
  Technique choose(absl::FunctionRef<void(Technique)> work);
  Winner winner_by(Technique method, const Position& position);

  Budget& budget_;
  std::shared_ptr<SumSearch> search_;
  std::unique_ptr<MisereTheory> tame_;
  std::unique_ptr<MisereTheory> quotients_;
  GenusSearch genera_;
  std::array<Technique, 3> methods_{Technique::sum_search, Technique::tame, Technique::quotient};
  /// The limit that stopped the search, if one did.
  std::optional<std::string> search_limit_;
};

}  // namespace nimber

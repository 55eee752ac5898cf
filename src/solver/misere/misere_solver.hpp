// Misere play of impartial sums: by a search, as tame games, or by a quotient, whichever is quickest.
// It remembers what it finds, so the cells of a table share their work.
#pragma once

#include "solver/misere/genus_search.hpp"
#include "solver/misere/misere_theory.hpp"
#include "solver/sum_search.hpp"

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
  MisereTheory& theory(Method method) { return method == Method::tame ? *tame_ : *quotients_; }

 private:
  /// Has the methods take turns, and starts with the one that was quickest before.
  Method choose(absl::FunctionRef<void(Method)> work);
  Winner winner_by(Method method, const Position& position);

  Budget& budget_;
  std::optional<SumSearch> search_;
  std::unique_ptr<MisereTheory> tame_;
  std::unique_ptr<MisereTheory> quotients_;
  GenusSearch genera_;
  std::array<Method, 3> methods_{Method::sum_search, Method::tame, Method::quotient};
  /// What stopped the search.
  std::optional<std::string> search_limit_;
};

}  // namespace nimber

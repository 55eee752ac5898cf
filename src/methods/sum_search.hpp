// Who wins whole positions, with each sum as one game: for misere play, and for games without values.
// Both classes remember all that they find, so the cells of a table share their work.
#pragma once

#include <memory>

#include "positions/position.hpp"
#include "search/retrograde.hpp"
#include "search/sum_space.hpp"

namespace nimber {

/// For play that always ends.
class SumSearch {
 public:
  SumSearch(bool misere, Budget& budget);
  ~SumSearch();

  Winner winner(const Position& position);
  /// Adds only the first winning move unless `wants_all`.
  void add_winning_moves(const Position& position, bool wants_all, MoveTally& tally);

 private:
  struct Search;

  SumSpace space_;
  std::unique_ptr<Search> search_;
};

/// For play that always ends: sets the length, and lists the fastest win first.
void add_length_of_sum(const Position& position, bool misere, Verdict& verdict, Budget& budget);

/// For play that may cycle. First add the positions, then solve them together, and then ask about them.
class SumGraph {
 public:
  explicit SumGraph(Budget& budget)
      : budget_(budget), space_(budget), explorer_(space_, budget), outcomes_(&budget) {}

  void add(const Position& position);
  void solve(bool misere) { outcomes_ = solve_outcomes(explorer_.graph(), misere, budget_); }

  Outcome outcome(const Position& position);

  /// Sets the winner, the length and the moves.
  void decide(const Position& position, const Question& question, Verdict& verdict);

 private:
  Budget& budget_;
  SumSpace space_;
  Explorer<SumSpace> explorer_;
  std::pmr::vector<Outcome> outcomes_;
};

/// The first half of an error message. The limit that was met follows it.
inline std::string too_large_to_search() {
  return tr("this position has no formula, and its search is too large");
}

}  // namespace nimber

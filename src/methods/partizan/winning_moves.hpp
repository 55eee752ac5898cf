// Which moves of a partizan sum win. Two methods can decide them, and each goes on where either has stopped.
#pragma once

#include "methods/partizan/piece_forms.hpp"
#include "planner/tuning.hpp"
#include "positions/position.hpp"

namespace nimber {

class WinningMoves {
 public:
  WinningMoves(const Position& position, MoveTally& tally, Budget& budget)
      : position_(position), tally_(tally), budget_(budget), states_(&budget) {}

  void decide_by_forms(PieceForms& values);
  /// `mover_wins` is asked about the position after a move.
  void decide_by_search(absl::FunctionRef<bool(const Position&)> mover_wins);

  /// Hands the moves that are known to win to the tally, in the order of the rules.
  void list();

 private:
  enum class Fate : std::uint8_t { open, wins, loses };

  struct StateMoves {
    Place place;
    std::pmr::vector<Fate> fates;
    /// For a nimber with too many moves to scan: the half-open ranges of values that a winning move leaves.
    std::optional<std::vector<std::pair<Integer, std::optional<Integer>>>> targets{};
    bool has_too_many_moves = false;
  };

  void count_moves();
  /// Decides the state's open moves. Says whether all are now decided, or enough wins are known.
  bool decide_open(StateMoves& state, absl::FunctionRef<Fate(Move&)> decide);
  void find_targets(StateMoves& state, const SplitSum& others, PieceForms& values);
  void list_by_targets(const StateMoves& state);
  [[nodiscard]] bool has_enough() const { return tally_.one_is_enough && has_win_; }

  const Position& position_;
  MoveTally& tally_;
  Budget& budget_;
  std::pmr::vector<StateMoves> states_;
  std::size_t moves_counted_ = 0;
  bool has_win_ = false;
  Steps steps_for_move_ = tuning::kFirstTryOfMove;
};

}  // namespace nimber

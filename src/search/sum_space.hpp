// A sum as one game, for questions that Grundy values cannot answer.
#pragma once

#include "search/pieces.hpp"

namespace nimber {

/// A state of the sum is a sorted list of its pieces. So the order of the heaps makes no new state.
class SumSpace {
 public:
  using Number = PieceId;
  using Sum = PieceList;
  using SumView = PieceView;

  explicit SumSpace(Budget& budget) : pieces_(budget) {}

  /// The empty sum. It records who is to move only if partizan states are to be added.
  static Sum empty(Side to_move, bool is_partizan);

  void add(const Ruleset& rules, const StateRange& states, Sum& sum);

  /// Visits the sums that a move leaves, for as long as `visit` is true. Says whether it always was.
  bool each_move(SumView sum, auto visit) {
    const Side side = !sum.empty() && sum[0] == kRightMoves ? Side::right : Side::left;
    for (std::size_t i = first_piece(sum); i < sum.size(); ++i) {
      if (i > 0 && sum[i] == sum[i - 1]) continue;
      if (!pieces_.each_option(sum[i], side, [&](SumView option) { return visit(after(sum, i, option)); }))
        return false;
    }
    return true;
  }

  template <typename Sink>
  bool list_moves(SumView sum, Sink& sink) {
    if (!each_move(sum, [&](SumView next) { return sink.move(next, 0); }) ||
        sum.size() != first_piece(sum) + 1)
      return false;
    const auto& [rules, state] = pieces_[sum.back()];
    if (!rules.ends_in_draw(state)) return rules.ends_in_win(state);
    sink.move(Sum(sum.begin(), sum.end()), 0);
    return false;
  }

  /// The sum after a move in one of its states.
  Sum after(SumView sum, const Ruleset& rules, StateView state, const Move& move);

  [[nodiscard]] std::string describe(SumView sum) const;

 private:
  // In a partizan sum, one of these comes first.
  static constexpr Number kLeftMoves = -1;
  static constexpr Number kRightMoves = -2;

  static std::size_t first_piece(SumView sum) { return !sum.empty() && sum[0] < 0 ? 1 : 0; }
  static Sum after(SumView sum, std::size_t moved, SumView option);
  static void pass_turn(Sum& sum);

  Pieces pieces_;
};

}  // namespace nimber

// A sum as one game, for questions that Grundy values cannot answer.
#pragma once

#include <vector>

#include "model/ruleset.hpp"
#include "search/state_index.hpp"

namespace nimber {

/// A state of the sum is a sorted list of ids, one for each state in it that still has moves.
/// So the order of the heaps makes no new state.
class SumSpace {
 public:
  using Number = std::int32_t;
  using Sum = absl::InlinedVector<Number, 14>;
  using SumView = std::span<const Number>;

  explicit SumSpace(Budget& budget) : members_(budget), is_over_(&budget) {}

  /// The empty sum. Its turn counts only if partizan states are to be added.
  static Sum empty(Side to_move, bool is_partizan);

  void add(const Ruleset& rules, const StateRange& states, Sum& sum);

  template <typename Sink>
  bool list_moves(SumView sum, Sink& sink) {
    const Side side = !sum.empty() && sum[0] == kRightMoves ? Side::right : Side::left;
    const std::size_t first = !sum.empty() && sum[0] < 0 ? 1 : 0;
    for (std::size_t i = first; i < sum.size(); ++i) {
      if (i > 0 && sum[i] == sum[i - 1]) continue;
      const auto [rules, state] = member(sum[i]);
      for (Move& move : rules.moves(state, side)) {
        if (!sink.move(after(sum, i, rules, move.after), 0)) return false;
      }
    }
    return sum.size() == first + 1 && member(sum[first]).first.ends_in_win(member(sum[first]).second);
  }

  /// The sum after a move in one of its states.
  Sum after(SumView sum, const Ruleset& rules, StateView state, const Move& move);

  [[nodiscard]] std::string describe(SumView sum) const;

 private:
  // In a partizan sum, one of these comes first.
  static constexpr Number kLeftMoves = -1;
  static constexpr Number kRightMoves = -2;

  Sum after(SumView sum, std::size_t moved, const Ruleset& rules, States& states);
  static void pass_turn(Sum& sum);
  void insert(const Ruleset& rules, States& states, Sum& sum);
  Number id_of(const Ruleset& rules, StateView state);
  [[nodiscard]] std::pair<const Ruleset&, StateView> member(Number id) const;

  std::vector<const Ruleset*> games_;
  StateIndex<Integer> members_;  ///< The index of the game, then the state's numbers.
  std::pmr::vector<bool> is_over_;
  Numbers key_;  ///< Kept for its memory.
};

}  // namespace nimber

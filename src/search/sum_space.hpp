// A sum as one game, for questions that Grundy values cannot answer.
#pragma once

#include <algorithm>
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

  explicit SumSpace(Budget& budget)
      : members_(budget), is_over_(&budget), options_memory_(budget), budget_(budget) {}

  /// The empty sum. Its turn counts only if partizan states are to be added.
  static Sum empty(Side to_move, bool is_partizan);

  void add(const Ruleset& rules, const StateRange& states, Sum& sum);

  template <typename Sink>
  bool list_moves(SumView sum, Sink& sink) {
    const Side side = !sum.empty() && sum[0] == kRightMoves ? Side::right : Side::left;
    const std::size_t first = !sum.empty() && sum[0] < 0 ? 1 : 0;
    for (std::size_t i = first; i < sum.size(); ++i) {
      if (i > 0 && sum[i] == sum[i - 1]) continue;
      if (!each_option(sum[i], side, [&](SumView option) { return sink.move(after(sum, i, option), 0); }))
        return false;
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

  static constexpr std::size_t kMostKeptOptions = 1 << 15;

  /// Visits what each move of a member leaves, until `visit` returns false. A few members make up many
  /// sums, so whole lists are kept while there is room.
  template <typename Visit>
  bool each_option(Number id, Side side, Visit visit) {
    const std::size_t slot = 2 * static_cast<std::size_t>(id) + (side == Side::right ? 1 : 0);
    if (slot < options_.size() && !options_[slot].empty()) return std::ranges::all_of(options_[slot], visit);
    std::vector<Sum> seen;
    bool has_room = slot < kMostKeptOptions && budget_.has_room(kMostKeptOptions, 8 * sizeof(Sum));
    const auto [rules, state] = member(id);
    for (Move& move : rules.moves(state, side)) {
      Sum option;
      insert(rules, move.after, option);
      if (!visit(option)) return false;
      has_room = has_room && kept_options_ + seen.size() < kMostKeptOptions;
      if (has_room) seen.push_back(std::move(option));
    }
    if (has_room) keep(slot, std::move(seen));
    return true;
  }

  void keep(std::size_t slot, std::vector<Sum> options);
  static Sum after(SumView sum, std::size_t moved, SumView option);
  static void pass_turn(Sum& sum);
  void insert(const Ruleset& rules, States& states, Sum& sum);
  Number id_of(const Ruleset& rules, StateView state);
  [[nodiscard]] std::pair<const Ruleset&, StateView> member(Number id) const;

  std::vector<const Ruleset*> games_;
  StateIndex<Integer> members_;  ///< The index of the game, then the state's numbers.
  std::pmr::vector<bool> is_over_;
  std::vector<std::vector<Sum>> options_;  ///< For each member, Left's and then Right's.
  std::size_t kept_options_ = 0;
  Reservation options_memory_;
  Budget& budget_;
  Numbers key_;  ///< Kept for its memory.
};

}  // namespace nimber

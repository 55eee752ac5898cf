// The independent pieces that play can leave, in any number of games, each under a small id.
#pragma once

#include <algorithm>
#include <vector>

#include "model/ruleset.hpp"
#include "search/state_index.hpp"

namespace nimber {

using PieceId = std::int32_t;
using PieceList = absl::InlinedVector<PieceId, 14>;
using PieceView = std::span<const PieceId>;

class Pieces {
 public:
  explicit Pieces(Budget& budget)
      : members_(budget), is_over_(&budget), options_memory_(budget), budget_(budget) {}

  /// Adds what the states simplify to, without the pieces in which nobody can move.
  void add(const Ruleset& rules, States& states, PieceList& list);
  void add(const Ruleset& rules, const StateRange& states, PieceList& list);

  /// Visits what each move leaves, until `visit` returns false. A few pieces make up many sums, so whole
  /// lists are kept while there is room.
  template <typename Visit>
  bool each_option(PieceId id, Side side, Visit visit) {
    const std::size_t slot = 2 * static_cast<std::size_t>(id) + (side == Side::right ? 1 : 0);
    if (slot < options_.size() && !options_[slot].empty()) return std::ranges::all_of(options_[slot], visit);
    std::vector<PieceList> seen;
    bool has_room = slot < kMostKeptOptions && budget_.has_room(kMostKeptOptions, 8 * sizeof(PieceList));
    const auto [rules, state] = (*this)[id];
    for (Move& move : rules.moves(state, side)) {
      PieceList option;
      budget_.spend();
      add(rules, move.after, option);
      if (!visit(option)) return false;
      has_room = has_room && kept_options_ + seen.size() < kMostKeptOptions;
      if (has_room) seen.push_back(std::move(option));
    }
    if (has_room) keep(slot, std::move(seen));
    return true;
  }

  std::pair<const Ruleset&, StateView> operator[](PieceId id) const;
  [[nodiscard]] std::size_t size() const { return members_.size(); }

 private:
  static constexpr std::size_t kMostKeptOptions = 1 << 15;

  void keep(std::size_t slot, std::vector<PieceList> options);
  PieceId id_of(const Ruleset& rules, StateView state);

  std::vector<const Ruleset*> games_;
  StateIndex<Integer> members_;  ///< The index of the game, then the state's numbers.
  std::pmr::vector<bool> is_over_;
  std::vector<std::vector<PieceList>> options_;  ///< For each piece, Left's and then Right's.
  std::size_t kept_options_ = 0;
  Reservation options_memory_;
  Budget& budget_;
  Numbers key_;  ///< A buffer for `id_of`, to save allocations.
};

}  // namespace nimber

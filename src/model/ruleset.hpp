// The rules of a game: which moves there are and how play ends, but nothing about who wins.
#pragma once

#include <optional>
#include <string>

#include "core/budget.hpp"
#include "core/generator.hpp"
#include "model/cell.hpp"
#include "model/move.hpp"

namespace nimber {

/// For a position that has a negative number, or that the rules forbid.
class NoSuchPosition : public InputError {
 public:
  using InputError::InputError;
};

struct Traits {
  /// What an impartial state has in normal play. A game with winners or scores cannot be in a sum.
  Quantity quantity = Quantity::value;
  /// Why the quantity is not a value, for messages.
  std::string_view why_no_value{};
  /// Why the game has no misere form; empty if it has one.
  std::string_view why_no_misere{};
  /// Left and Right have different moves, so a state has a canonical form in place of a Grundy value.
  bool is_partizan = false;
  /// A move may leave more states than one, or none.
  bool may_split = false;
  /// Not every state exists.
  bool has_gaps = false;
  /// A state may have negative numbers, which no table shows.
  bool has_signs = false;
  /// A state whose value is above 0 has just one move to each smaller value, and no other.
  bool is_like_nim = false;
  /// Each move takes an amount from a fixed set, and leaves one heap.
  bool is_subtraction = false;
  /// Why the game cannot be in a sum: its states say whose turn it is. Empty for other games.
  std::string why_no_sum{};
};

/// A new game needs only `moves`.
class Ruleset {
 public:
  explicit Ruleset(Traits rule_traits = {}) : traits(std::move(rule_traits)) {}
  virtual ~Ruleset() = default;

  /// Every move once, in the order in which answers list them.
  [[nodiscard]] virtual Generator<Move> moves(StateView state, Side side) const = 0;

  [[nodiscard]] virtual bool can_move(StateView state, Side side) const {
    return moves(state, side).next() != nullptr;
  }
  /// Only guides a search, so it need not be exact.
  [[nodiscard]] virtual std::int64_t estimate_moves(StateView state, Side side, Budget& budget) const;

  /// Whether a state without moves is a win for the player to move, in normal play.
  [[nodiscard]] virtual bool ends_in_win(StateView /*state*/) const { return false; }

  /// Whether it is a draw. A search takes it for a state whose only move leads back to it.
  [[nodiscard]] virtual bool ends_in_draw(StateView /*state*/) const { return false; }
  /// False for a state that the rules forbid. No move leads to one.
  [[nodiscard]] virtual bool exists(StateView /*state*/) const { return true; }

  /// Replaces states by an equivalent sum, so that the search meets fewer. It may split a state into its
  /// independent parts, and replace a part by a canonical one among its symmetric images.
  virtual void simplify(States& /*states*/) const {}

  // By default these two scan all moves. A game with a huge number of moves overrides them.
  [[nodiscard]] virtual std::optional<Move> move_called(StateView state, Side side, const Label& label,
                                                        Budget& budget) const;
  [[nodiscard]] virtual std::optional<Move> move_to(StateView state, Side side, const States& after,
                                                    Budget& budget) const;

  /// Equal for equal rules that go by several names. Empty if the game's name says it all.
  [[nodiscard]] virtual std::string identity() const { return ""; }

  const Traits traits;
};

/// The moves of a state in which it does not matter whose turn it is.
inline Generator<Move> impartial_moves(const Ruleset& rules, StateView state) {
  return rules.moves(state, Side::left);
}

}  // namespace nimber

// A game in progress against the solver.
#pragma once

#include <optional>

#include "positions/position.hpp"

namespace nimber {

struct Match {
  [[nodiscard]] const Position& now() const { return positions.back(); }

  /// The start, and what each move left.
  std::vector<Position> positions;
  std::vector<PlacedMove> moves{};
};

/// Makes the moves, of which each line has one as `read_move` takes it.
Match replay(Position start, std::string_view moves, Budget& budget);

/// The game's own rules, or a proof's automata where a rule file has too many moves to list.
const Ruleset& rules_in_play(const Position& position, Place place, Budget& budget);

inline Generator<Move> moves_in_play(const Position& position, Place place, Budget& budget) {
  return rules_in_play(position, place, budget).moves(position.state(place), position.to_move);
}

/// The first moves of a position, in order.
PlacedMoves first_moves(const Position& position, std::size_t most, Budget& budget);

struct Advice {
  Verdict verdict;
  /// Empty when the game is over. It keeps a win or a draw, and with scores it keeps the best lead.
  std::optional<PlacedMove> move;
};

Advice advise(const Position& position, bool misere, Budget& budget);

/// The legal move that a person means by "take 2 from heap 1", "2 from 1", "buy 3", or the position after it.
/// It may be in English or in the current language. Bare numbers come in the order of English.
/// Throws InputError that says why there is none, or more than one.
PlacedMove read_move(const Position& position, std::string_view typed, Budget& budget);

/// A text that `read_move` turns into just this move, in any language. Links keep moves so.
std::string move_key(const Position& position, const PlacedMove& move);

}  // namespace nimber

// The moves of a game in progress, even where only a proof can play it.
#pragma once

#include "positions/position.hpp"

namespace nimber {

/// The game's own rules, or automata in their place where a rule file has too many moves to list.
const Ruleset& rules_in_play(const Position& position, Place place, Budget& budget);

inline Generator<Move> moves_in_play(const Position& position, Place place, Budget& budget) {
  return rules_in_play(position, place, budget).moves(position.state(place), position.to_move);
}

/// The first moves of a position, in order.
PlacedMoves first_moves(const Position& position, std::size_t most, Budget& budget);

}  // namespace nimber

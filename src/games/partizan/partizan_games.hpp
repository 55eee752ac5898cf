// The partizan games that have no name of their own in the catalogue.
#pragma once

#include "games/game.hpp"

namespace nimber {

/// The game with the players swapped. Throws InputError if the game cannot be in a sum.
GamePointer negative_of(const GamePointer& game);

/// The game whose positions are typed as values, such as {1|0}.
Game make_typed_value(Budget& budget);

/// Each player takes by a rule of their own, which splits no heap.
Game make_partizan_subtraction(std::string name, const BySide<HeapRule>& takes, Budget& budget);

}  // namespace nimber

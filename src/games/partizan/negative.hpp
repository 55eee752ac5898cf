#pragma once

#include "games/game.hpp"

namespace nimber {

/// The game with the players swapped. Throws InputError if it cannot be in a sum.
GamePointer negative_of(const GamePointer& game);

}  // namespace nimber

// A misere quotient as a law of its game.
#pragma once

#include "games/game.hpp"
#include "laws/law.hpp"

namespace nimber {

/// Of a heap game, as far as it gets in the time; or of what play can reach from a rule file's start, if that
/// is quickly found.
std::optional<Law> quotient_law(const GamePointer& game, double seconds, Budget& budget);

}  // namespace nimber

// What a negative number after a move means. In `n - k` it says that the heap was too small, so there is no
// such move. In `-(lead + k)` the number is meant to be negative, and to drop the move would change the game.
#pragma once

#include "language/form/program.hpp"

namespace nimber {

/// Sets `on_negative` in each rule.
void classify_negatives(Program& program);

}  // namespace nimber

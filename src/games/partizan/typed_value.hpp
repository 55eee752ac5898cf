#pragma once

#include "games/game.hpp"

namespace nimber {

/// It has no name: its one operand is the value.
Game make_typed_value(Budget& budget);

}  // namespace nimber

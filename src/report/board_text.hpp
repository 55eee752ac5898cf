// A position drawn in characters.
#pragma once

#include "core/output.hpp"
#include "positions/position.hpp"

namespace nimber {

void draw_position(const Position& position, Output& out);

}  // namespace nimber

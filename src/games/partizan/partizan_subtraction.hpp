#pragma once

#include "games/game.hpp"

namespace nimber {

/// Each player takes by a rule of their own, which splits no heap.
Game make_partizan_subtraction(std::string name, BySide<HeapRule> takes);

}  // namespace nimber

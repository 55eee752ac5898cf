// A game whose moves come from a Python function.
#pragma once

#include <pybind11/pybind11.h>

#include "games/game.hpp"

namespace nimber {

/// `moves` must outlive the game. It maps a state to the states that each move leaves.
Game make_function_game(pybind11::handle moves, const std::vector<FieldKind>& kinds, Budget& budget);

}  // namespace nimber

// A game whose moves come from a Python function.
#pragma once

#include <pybind11/pybind11.h>

#include "games/game.hpp"

namespace nimber {

/// `moves` must outlive the game. It maps a position's numbers to a list of numbers for each move.
Game make_function_game(pybind11::handle moves, std::size_t arity, Budget& budget);

}  // namespace nimber

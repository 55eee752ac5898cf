// How to make each built-in game. The catalogue gives them their names.
#pragma once

#include <memory>

#include "games/game.hpp"
#include "heaps/heap_rule.hpp"

namespace nimber {

using GamePointer = std::shared_ptr<Game>;

GamePointer make_nim(const GameArguments& arguments);
GamePointer make_bash(const GameArguments& arguments);
GamePointer make_wythoff(const GameArguments& arguments);
GamePointer make_purchase(const GameArguments& arguments);
GamePointer make_subtraction(const GameArguments& arguments);
GamePointer make_fibonacci(const GameArguments& arguments);
GamePointer make_moore(const GameArguments& arguments);
GamePointer make_staircase(const GameArguments& arguments);
GamePointer make_graph(const GameArguments& arguments);
GamePointer make_hackenbush(const GameArguments& arguments);

/// The game of a heap rule, under any name. A rule with a formula gets it; the others get a table.
GamePointer make_heap_game(std::string name, HeapRule rule, Budget& budget);

// The formulas that `make_heap_game` chooses from.
GamePointer make_bash_range(std::string name, Integer least, Integer most, Budget& budget);
GamePointer make_lasker(std::string name, Budget& budget);

}  // namespace nimber

// Subtraction games and take-and-break games: any game that a HeapRule describes.
#pragma once

#include "games/game.hpp"
#include "model/tuples.hpp"

namespace nimber {

/// Uses a formula for the values if the rule has one, and else a table.
Game make_heap_game(NotationPointer notation, HeapRule rule, Budget& budget);

inline Game make_heap_game(std::string name, HeapRule rule, Budget& budget) {
  return make_heap_game(std::make_shared<TupleNotation>(std::move(name)), std::move(rule), budget);
}

// The games with a formula that `make_heap_game` recognises.
Game make_bash_range(Integer least, Integer most, Budget& budget);
Game make_lasker(Budget& budget);

// Shared by the games that have a formula.
RulesPointer make_heap_rules(HeapRule rule);
void explain_each_heap(const StateList& heaps, ValueTheory& values, Explanation& out);

}  // namespace nimber

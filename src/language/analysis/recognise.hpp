// Finds the subtraction or take-and-break game in a user's rules, from their form alone.
#pragma once

#include <memory>
#include <optional>

#include "heaps/heap_rule.hpp"
#include "language/run/interpreter.hpp"

namespace nimber {

/// Whether the rules are impartial, have Grundy values, and are played on any natural number.
bool fits_one_heap(const Program& program);

/// Empty unless every statement is in a form that is known to be such a game.
std::optional<HeapRule> recognise_heap_rule(const std::shared_ptr<Interpreter>& interpreter, Budget& budget);

}  // namespace nimber

// Finds the subtraction or take-and-break game in a user's rules, from their form alone.
#pragma once

#include <memory>
#include <optional>

#include "heaps/heap_rule.hpp"
#include "language/interpreter.hpp"

namespace nimber {

/// Empty unless every statement is in a form that is known to be such a game.
std::optional<HeapRule> recognise_heap_rule(const std::shared_ptr<Interpreter>& interpreter, Budget& budget);

}  // namespace nimber

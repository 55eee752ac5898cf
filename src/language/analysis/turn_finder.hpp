// Finds a coordinate that says whose turn it is. The parts of a sum share one turn, but each would keep such
// a coordinate to itself.
#pragma once

#include "language/run/interpreter.hpp"

namespace nimber {

/// A coordinate that the rules depend on, and that every move flips between two values or counts up for its
/// parity. Null if there is none. One that is marked `turn` always counts, and one marked `local` never.
const Node* find_turn(Interpreter& interpreter);

}  // namespace nimber

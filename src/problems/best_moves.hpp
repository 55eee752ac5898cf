// What `best_moves` is in an output.
#pragma once

#include "positions/position.hpp"

namespace nimber {

/// The names of the winning moves in a position of a rule file, as a list of strings: by part, and then in
/// the order of the rules. With scores, they are the moves that reach the score. A move without a name is
/// called by what it leaves.
Words best_moves(const Position& position, const Verdict& verdict, Budget& budget);

}  // namespace nimber

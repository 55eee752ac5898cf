// Finds the ranges of moves that lead along a line.
#pragma once

#include "language/rewrite/algebra.hpp"

namespace nimber::rewrite {

/// Empty unless the rule has such a range. The program's positions are all numbers.
std::vector<MoveStretch> find_stretches(const Program& program, const MoveRule& rule, Algebra& algebra);

}  // namespace nimber::rewrite

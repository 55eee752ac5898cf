// The test of a symmetry in a rule file with "left" or "right" moves.
#pragma once

#include "games/theory.hpp"
#include "language/search/symmetry_test.hpp"

namespace nimber {

/// Refuses a symmetry if canonical forms soon show that it is false.
MatchedTwins::Doubt comparison_of_forms(const ProgramPointer& program, Budget& budget);

}  // namespace nimber

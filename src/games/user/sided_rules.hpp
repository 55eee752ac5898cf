// What a rule file with "left" or "right" moves has in place of the impartial search.
#pragma once

#include "games/theory.hpp"
#include "language/search/symmetry_test.hpp"

namespace nimber {

/// Searches who wins one position on machine words. For rules without splits or symmetries.
std::unique_ptr<FormTheory> make_turn_search(const ProgramPointer& program, Forms& forms);

/// Refuses a symmetry if canonical forms soon show that it is false.
MatchedTwins::Doubt comparison_of_forms(const ProgramPointer& program, Budget& budget);

}  // namespace nimber

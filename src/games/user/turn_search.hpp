// Searches who wins one position of a partizan rule file without splits, on machine words.
#pragma once

#include "games/theory.hpp"
#include "language/search/symmetry_test.hpp"

namespace nimber {

/// `twins` is null for rules without symmetries.
std::unique_ptr<FormTheory> make_turn_search(ProgramPointer program, std::shared_ptr<TwinFinder> twins,
                                             Forms& forms);

}  // namespace nimber

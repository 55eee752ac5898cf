// The search that a program gets. It follows the rules as they are written until that has taken a while, and
// then rewrites them. Once the depth-first search has cost a share of what a whole table would, it fills one.
#pragma once

#include "language/form/program.hpp"
#include "search/searcher.hpp"

namespace nimber {

using DepthFirstMaker = std::function<std::unique_ptr<GoalSearch>(const ProgramPointer&, bool hashes)>;

std::unique_ptr<GoalSearch> make_rewriting_search(ProgramPointer program, Goal goal, DepthFirstMaker make,
                                                  Budget& budget);

}  // namespace nimber

// Rewrites a program so that it does less work, as a good contestant would. Every rewrite is exact.
#pragma once

#include "language/front/compiler.hpp"

namespace nimber {

/// The same game, with what was done to it in `Program::rewrites`. Each position has the same result. Unless
/// it `keeps_moves`, a move may lead to another position of the same worth.
ProgramPointer rewritten(const Program& rules, Budget& budget, const ParameterValues& values = {},
                         bool keeps_moves = false);

/// A sentence for each of a rewritten program's rewrites.
std::vector<std::string> describe_rewrites(const Program& program);

}  // namespace nimber

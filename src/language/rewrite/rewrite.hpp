// Rewrites a program so that it does less work, as a good contestant would. Every rewrite is exact.
#pragma once

#include "language/front/compiler.hpp"

namespace nimber {

/// The same game, with what was done to it in `Program::rewrites`. Each position has the same result, but its
/// moves may come in another order, and lead to other positions of equal worth.
ProgramPointer rewritten(const Program& rules, Budget& budget, const ParameterValues& values = {});

}  // namespace nimber

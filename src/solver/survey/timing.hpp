#pragma once

#include "laws/formula.hpp"
#include "solver/survey/population.hpp"

namespace nimber {

/// Whether the formula would be quick enough at the population's limits. It is timed on lists of two lengths,
/// and the growth between them is taken to go on.
bool is_quick(const Formula& written, const Population& population, Budget& budget);

}  // namespace nimber

// A problem's cases, as the solver's searches for laws want them.
#pragma once

#include "judge/user/case_laws.hpp"

namespace nimber {

// The problem must outlive these.

Population population_of_cases(UserProblem& problem, const LawScope& scope);

/// The parts of a sum, across the parameters that cases set.
Population population_of_parts(UserProblem& problem);

/// A line through the game, with a gap where the numbers are no case.
Domain line_of_cases(UserProblem& problem, const LawScope& scope);

}  // namespace nimber

// A whole solution in C++17, without its first comment. Its numbers have 64 bits if the limits allow, and
// else 128. `width` says what was found.
#pragma once

#include "problems/export/search_plan.hpp"
#include "problems/laws/case_laws.hpp"

namespace nimber::cpp {

std::string solution_by_law(Problem& problem, const CaseLaw& law, Width& width);
std::string solution_by_search(Problem& problem, source::SmallCases small);

}  // namespace nimber::cpp

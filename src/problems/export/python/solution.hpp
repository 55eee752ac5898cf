// A whole solution in Python 3, without its first comment.
#pragma once

#include "problems/export/search_plan.hpp"
#include "problems/laws/case_laws.hpp"

namespace nimber::python {

std::string solution_by_law(Problem& problem, const CaseLaw& law);
std::string solution_by_search(Problem& problem, source::SmallCases small);

}  // namespace nimber::python

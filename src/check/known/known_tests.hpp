// The tests of a problem that nimber knows.
#pragma once

#include "check/tests.hpp"
#include "judge/problem.hpp"

namespace nimber {

/// The problem must outlive them.
std::unique_ptr<Tests> tests_of(const Problem& problem, Budget& budget);

}  // namespace nimber

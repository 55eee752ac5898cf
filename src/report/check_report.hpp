// The verdict on a user's solution.
#pragma once

#include "check/check.hpp"

namespace nimber {

void write_check(const CheckResult& result, Output& out, Budget& budget);
void write_check_json(const CheckResult& result, Output& out, Budget& budget);

}  // namespace nimber

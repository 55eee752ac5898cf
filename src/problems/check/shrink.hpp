// Makes a failing input as small as it can: fewer cases, rows and items, then smaller numbers.
#pragma once

#include <absl/functional/function_ref.h>

#include "problems/check/tests.hpp"

namespace nimber {

/// Every input that `still_fails` sees is valid, and has less `weight` than the last one that it accepted.
void shrink(Tests& tests, Input input, Budget& budget, absl::FunctionRef<bool(const Input&)> still_fails);

}  // namespace nimber

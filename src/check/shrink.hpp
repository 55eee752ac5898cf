// Makes a failing input as small as it can: fewer cases, rows and items, then smaller numbers.
#pragma once

#include <absl/functional/function_ref.h>

#include "check/input.hpp"

namespace nimber {

/// Every input that `still_fails` sees is valid, and lighter than the last one that it accepted.
void shrink(const Problem& problem, Input input, JudgeContext& context,
            absl::FunctionRef<bool(const Input&)> still_fails);

}  // namespace nimber

// Inputs that find faults, all inside a problem's own limits.
#pragma once

#include <cstdint>

#include "check/known/input.hpp"

namespace nimber {

/// In order: all small cases, the game's traps, the limits, random cases, and the largest inputs.
Generator<Input> generate_inputs(const Problem& problem, std::uint64_t seed, JudgeContext& context);

}  // namespace nimber

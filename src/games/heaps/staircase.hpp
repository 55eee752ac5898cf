// Staircase Nim. Tokens that land on an even step can be moved on at once, so only the odd steps
// count, and they play as Nim heaps.
#pragma once

#include "core/integer_math.hpp"

namespace nimber {

/// `steps[0]` is step 1, from which tokens leave the board.
template <typename Number>
Number staircase_value(std::span<const Number> steps) {
  Number value = 0;
  for (std::size_t i = 0; i < steps.size(); i += 2) value ^= steps[i];
  return value;
}

}  // namespace nimber

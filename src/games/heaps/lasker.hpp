// Lasker's Nim: take any number from a heap, or split it in two. The values are those of Nim,
// with 3 and 4, 7 and 8, ... swapped (Winning Ways, chapter 4).
#pragma once

#include "core/integer_math.hpp"

namespace nimber {

/// This function is its own inverse.
template <typename Number>
Number lasker_value(const Number& heap) {
  const Number remainder = heap & 3;
  return heap + (remainder == 3 ? 1 : 0) - (remainder == 0 && heap > 0 ? 1 : 0);
}

}  // namespace nimber

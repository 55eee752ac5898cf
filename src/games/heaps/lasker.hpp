// Lasker's Nim: take any number from a heap, or split it in two. The values are those of Nim,
// with 3 and 4, 7 and 8, ... swapped (Winning Ways, chapter 4).
#pragma once

#include "core/integer_math.hpp"

namespace nimber {

/// This function is its own inverse.
inline Integer lasker_value(const Integer& heap) {
  const Integer remainder = heap & 3;
  if (remainder == 3) return heap + 1;
  return remainder == 0 && heap > 0 ? heap - 1 : heap;
}

}  // namespace nimber

// Nim. The mover loses exactly when the xor of the heaps is 0 (Bouton, 1901).
#pragma once

#include <algorithm>
#include <numeric>

#include "core/integer_math.hpp"

namespace nimber {

/// In misere play only the end changes: with no heap above 1, the mover wants an even number of them.
template <typename Number>
bool misere_nim_mover_wins(std::span<const Number> heaps) {
  const bool all_small = std::ranges::all_of(heaps, [](const Number& heap) { return heap <= 1; });
  return (std::accumulate(heaps.begin(), heaps.end(), Number(), std::bit_xor()) == 0) == all_small;
}

}  // namespace nimber

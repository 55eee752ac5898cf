// Cases on which solutions are known to go wrong, and which random cases miss.
#pragma once

#include <vector>

#include "judge/layout.hpp"

namespace nimber {

/// Heaps of one, equal heaps, the largest heaps, and sums past 32 bits.
std::vector<Row> heap_list_traps(const Block& block);

/// Every heap up to a few thousand: a remembered table of losing heaps is often cut short.
std::vector<Row> every_small_heap(const Block& block);

/// Differences k for which k * phi is nearest to a whole number, where floating point fails.
std::vector<Row> wythoff_traps(const Block& block);

/// Nothing affordable, free items, and purses and prices whose sums pass 32 bits.
std::vector<Row> purchase_traps(const Block& block);

}  // namespace nimber

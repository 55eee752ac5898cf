// The moves from a heap to a given value, found from the period without walking the heap.
#pragma once

#include "core/move_tally.hpp"
#include "heaps/heap_sequence.hpp"

namespace nimber {

void find_heap_moves(HeapSequence& sequence, const Integer& heap, const Integer& target, MoveTally& tally,
                     Budget& budget);

}  // namespace nimber

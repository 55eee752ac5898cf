// The moves from a heap to a given value, found from the period without walking the heap.
#pragma once

#include "heaps/heap_sequence.hpp"
#include "model/move_tally.hpp"

namespace nimber {

void find_heap_moves(HeapSequence& sequence, const Integer& heap, const Integer& target, MoveTally& tally,
                     Budget& budget);

}  // namespace nimber

// Games on one heap with scores, or with Left and Right, that a repeated window solves at any size.
#pragma once

#include "games/heaps/steady_heap.hpp"
#include "positions/position.hpp"

namespace nimber {

/// Whether `steady_heap_of` could find one.
bool may_have_window(const Game& game);

/// Null unless all large heaps can be shown to have the same takes.
SteadyHeap* steady_heap_of(const Game& game, Budget& budget);

bool may_have_window(const Position& position, const Question& question);
/// Empty if no part has a window after all.
std::optional<Verdict> solve_by_window(const Position& position, const Question& question, Budget& budget);

/// Why the leads repeat, for a reader.
std::vector<std::string> window_in_words(SteadyHeap& heap, bool misere);

}  // namespace nimber

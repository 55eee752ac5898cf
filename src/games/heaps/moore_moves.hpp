// The winning moves of Moore's Nim, for heaps that the mover wins.
#pragma once

#include <optional>

#include "core/budget.hpp"
#include "core/generator.hpp"
#include "model/state.hpp"

namespace nimber {

/// Empty if they are too many to count.
std::optional<Integer> count_moore_wins(NumberSpan heaps, std::size_t most_heaps, Budget& budget);

/// The heaps that each winning move leaves, in no useful order.
Generator<State> moore_wins(NumberSpan heaps, std::size_t most_heaps, Budget& budget);

}  // namespace nimber

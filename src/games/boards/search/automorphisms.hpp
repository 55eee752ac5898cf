// The symmetries of a small graph.
#pragma once

#include "games/boards/cell_board.hpp"

namespace nimber {

/// All permutations of the vertices that keep the edges, except the identity. It stops at `most`, or when
/// they are hard to find. The lists of neighbours must be ascending.
std::vector<Cells> automorphisms(const std::vector<Cells>& neighbours, std::size_t most, Budget& budget);

}  // namespace nimber

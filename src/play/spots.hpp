// Where on its board a move is made, so that it can be pointed at and marked.
#pragma once

#include "positions/position.hpp"

namespace nimber {

/// Numbers that name a place on a board of each shape:
///   heaps    the row, and how many stones lie to the left;
///   queen    the square;
///   shelf    how many items lie to the right;
///   grids    the index of the grid, and the row and column from 0;
///   diagram  a vertex, or the ends of an edge of a bush, and then 1 if it is Left's or 2 if it is Right's.
using Spot = Numbers;

/// The board as the player to move sees it. It points into `seen`.
Board board_of(const Position& position, std::size_t part, StateList& seen);

/// `board` is that of the move's part. A move may have no spots.
std::vector<Spot> spots_of(const Position& position, const Board& board, const PlacedMove& move);

}  // namespace nimber

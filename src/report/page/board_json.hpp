// Boards as the page draws them.
#pragma once

#include "play/spots.hpp"
#include "report/json_writer.hpp"

namespace nimber {

/// As `board_of`, but blank where the page would have no room for it.
Board drawable_board(const Position& position, std::size_t part, StateList& seen);

void write_board(const Board& board, JsonWriter& json);

/// Each as its numbers, with commas between.
void write_spots(std::span<const Spot> spots, JsonWriter& json);

}  // namespace nimber

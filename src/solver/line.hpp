// A line through a game: the positions that a few numbers stand for. It is a game with a table, and no more.
#pragma once

#include "solver/position_reader.hpp"

namespace nimber {

struct LineRequest {
  /// A position with names in it, such as "(3, n)".
  std::optional<std::string> at{};
  /// A parameter, which runs while the position is the start.
  std::optional<std::string> over{};
};

/// It may also throw NoSuchPosition for a gap.
using LineCells = std::function<std::optional<Cell>(WordSpan coordinates, CellFinder)>;

GamePointer line_of(const Game& game, std::string name, Vocabulary names, LineCells cell, Budget& budget);

/// With neither, the game itself. The reader must outlive the line.
GamePointer read_line(std::string_view text, const LineRequest& request, PositionReader& reader,
                      Budget& budget);

}  // namespace nimber

// What a part of a position looks like, for the terminal and the page to draw.
#pragma once

#include <absl/functional/function_ref.h>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "core/integer_math.hpp"
#include "core/side.hpp"

namespace nimber {

struct Grid {
  /// What the cells hold. With `letters` and `items` the game is a user's, and a label need not name cells.
  enum class Pieces : std::uint8_t {
    tiles,      ///< "." is free, and "#" is filled.
    chocolate,  ///< "o" is left.
    coins,      ///< "H" or "t".
    animals,    ///< "t", "f" or ".".
    stones,     ///< "x", "o" or ".".
    letters,    ///< Any characters.
    items,      ///< The items of a list or a string, or one number. They need no drawing in text.
  };

  Pieces pieces;
  /// Which state of the part is drawn.
  std::size_t state = 0;
  std::string title{};
  /// The number of the first row and column.
  std::size_t first = 1;
  /// A strip has one row, and its cells are named by their columns alone.
  bool is_strip = false;
  /// Short rows are padded with empty cells.
  std::vector<std::vector<std::string>> rows{};
};

struct Diagram {
  enum class Kind : std::uint8_t {
    arrows,  ///< Tokens stand on the marked vertices.
    lines,
    bush,  ///< The marked vertex is the ground.
  };

  struct Edge {
    Integer from;
    Integer to;
    /// The only player who may cut it.
    std::optional<Side> owner{};
  };

  static constexpr std::size_t kMostVertices = 64;
  static constexpr std::size_t kMostEdges = 512;

  Kind kind = Kind::lines;
  Numbers vertices{};
  std::vector<Edge> edges{};
  Numbers marked{};
};

struct Board {
  enum class Shape : std::uint8_t {
    none,
    heaps,  ///< A row of stones for each number.
    queen,  ///< The two numbers are a square of a chessboard.
    shelf,  ///< The numbers are the purses, the mover's first, and the items are prices.
    grids,
    diagram,
  };

  static constexpr std::size_t kLongestSide = 32;
  static constexpr std::size_t kMostStates = 16;

  static Board of(Diagram drawn) { return {.shape = Shape::diagram, .diagram = std::move(drawn)}; }

  /// Fills in the grid's cells and adds it, unless it is too large.
  void add(Grid grid, std::size_t rows, std::size_t columns,
           absl::FunctionRef<std::string(std::size_t row, std::size_t column)> cell) {
    if (std::max(rows, columns) > kLongestSide) return;
    grid.rows.resize(rows);
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::size_t column = 0; column < columns; ++column) grid.rows[row].push_back(cell(row, column));
    }
    shape = Shape::grids;
    grids.push_back(std::move(grid));
  }

  Shape shape = Shape::none;
  NumberSpan numbers{};
  NumberSpan items{};
  /// The rows are the steps of a staircase.
  bool has_steps = false;
  std::vector<Grid> grids{};
  Diagram diagram{};
};

}  // namespace nimber

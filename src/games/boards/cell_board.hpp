// A board whose cells are free or filled: a grid, or the vertices of a graph in one row.
//
// Its state is the numbers of rows and columns, and then a bit for each filled cell, 32 to a number. Trailing
// zeros are dropped, but one number always stays, so an empty board takes three numbers at any size.
#pragma once

#include <memory_resource>
#include <vector>

#include "core/budget.hpp"
#include "model/state.hpp"

namespace nimber {

using CellId = std::uint32_t;
using Cells = std::vector<CellId>;

/// A graph without directions. Its vertices are numbered in the order of their names.
struct VertexGraph {
  /// `ends` has two names for each edge. A loop only says that its vertex is there.
  VertexGraph(NumberSpan ends, Budget& budget);

  [[nodiscard]] std::optional<CellId> vertex_named(const Integer& name) const;
  [[nodiscard]] std::span<const CellId> neighbours(CellId vertex) const {
    return {ends_.data() + starts_[vertex], ends_.data() + starts_[vertex + 1]};
  }

  std::pmr::vector<Integer> names;

 private:
  std::pmr::vector<std::size_t> starts_;
  std::pmr::vector<CellId> ends_;
};

/// Free cells that are joined, and so are played apart from all others.
struct Piece {
  /// In order along a strip; ascending in any other piece.
  Cells cells;
  /// Each cell touches only the one before it and the one after.
  bool is_strip = false;
};

/// The rows and columns that some cells of a grid span.
struct CellBox {
  std::size_t top, left, rows, columns;
};

class CellBoard {
 public:
  /// A long strip may be larger, since it never gets a CellBoard.
  static constexpr std::size_t kMostCells = 1 << 22;

  /// All cells are free.
  CellBoard(std::size_t row_count, std::size_t column_count, const VertexGraph* own_graph = nullptr);
  explicit CellBoard(StateView state, const VertexGraph* own_graph = nullptr);

  /// Throws LimitError if the board has more than kMostCells.
  static void expect_to_fit(const Integer& rows, const Integer& columns);

  static State empty_state(Integer rows, Integer columns) {
    return state_of(std::move(rows), std::move(columns), 0);
  }
  static bool is_empty(StateView state) { return state.size() == 3 && state[2] == 0; }
  [[nodiscard]] State state() const;

  [[nodiscard]] CellId size() const { return static_cast<CellId>(rows * columns); }
  [[nodiscard]] bool is_free(std::size_t cell) const { return (filled_[cell / 32] >> cell % 32 & 1) == 0; }
  void fill(std::size_t cell) { filled_[cell / 32] |= 1U << cell % 32; }

  /// The free neighbours, ascending.
  [[nodiscard]] absl::InlinedVector<CellId, 4> neighbours(CellId cell) const;

  [[nodiscard]] Cells free_cells() const;
  /// Visits the pieces in the order of their first cells.
  void each_piece(Budget& budget, absl::FunctionRef<void(const Piece&)> visit) const;

  /// `cells` must not be empty.
  [[nodiscard]] CellBox box_around(const Cells& cells) const;

  std::size_t rows;
  std::size_t columns;
  /// Null for a grid.
  const VertexGraph* graph;

 private:
  std::vector<std::uint32_t> filled_;
};

}  // namespace nimber

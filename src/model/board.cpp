#include "model/board.hpp"

namespace nimber {

void Board::add(Grid grid, std::size_t rows, std::size_t columns,
                absl::FunctionRef<std::string(std::size_t, std::size_t)> cell) {
  if (std::max(rows, columns) > kLongestSide) return;
  grid.rows.resize(rows);
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < columns; ++column) grid.rows[row].push_back(cell(row, column));
  }
  shape = Shape::grids;
  grids.push_back(std::move(grid));
}

}  // namespace nimber

#include "report/report.hpp"

#include "play/spots.hpp"

namespace nimber {
namespace {

constexpr std::size_t kLongestRow = 50;
constexpr std::size_t kLargestGrid = 24;

void draw_heaps(const Board& board, Output& out) {
  for (std::size_t i = 0; i < std::min(board.numbers.size(), kLongestRow); ++i) {
    const std::size_t size = saturated_size(board.numbers[i]);
    std::string stones;
    for (std::size_t stone = 0; stone < std::min(size, kLongestRow); ++stone)
      stones += stone % 5 == 0 ? " o" : "o";
    out.line(fmt::format("  {} {:<2} {:>3} |{}{}",
                         board.has_steps ? translated_in("before its number", "step")
                                         : translated_in("before its number", "heap"),
                         i + 1, board.numbers[i], stones, size > kLongestRow ? " ..." : ""));
  }
}

void draw_queen(const Board& board, Output& out) {
  const std::size_t rows = saturated_size(board.numbers[0]);
  const std::size_t columns = saturated_size(board.numbers[1]);
  if (std::max(rows, columns) > kLargestGrid) return draw_heaps(board, out);
  out.line("  " + tr("heap {}", 1));
  for (std::size_t row = rows + 1; row-- > 0;) {
    out << fmt::format("  {:>3} |", row);
    for (std::size_t column = 0; column <= columns; ++column)
      out << (row == rows && column == columns ? "  Q" : "  .");
    out << '\n';
  }
  out << "       ";
  for (std::size_t column = 0; column <= columns; ++column) out << fmt::format("{:>3}", column);
  out.line("  " + tr("heap {}", 2));
}

void draw_shelf(const Board& board, Output& out) {
  out.line(tr("  shelf: {}", join_items(board.items.size(), " ", Detail::brief,
                                        [&](std::size_t i) { return fmt::format("[{}]", board.items[i]); })));
  out.line(tr("  coins: {} for the player to move, {} for the other", board.numbers[0], board.numbers[1]));
}

void draw_grid(const Grid& grid, Output& out) {
  if (grid.pieces == Grid::Pieces::items || grid.rows.empty() || grid.rows[0].empty()) return;
  if (!grid.title.empty()) out.line("  " + grid.title);
  std::size_t width = 2;
  for (const std::vector<std::string>& row : grid.rows) {
    for (const std::string& cell : row) width = std::max(width, is_digit(cell[0]) ? cell.size() : 0);
  }
  out << "     ";
  for (std::size_t column = 0; column < grid.rows[0].size(); ++column)
    out << fmt::format("{:>{}}", column + grid.first, width + 1);
  for (std::size_t row = 0; row < grid.rows.size(); ++row) {
    out << fmt::format("\n  {:>3}", grid.is_strip ? "" : std::to_string(row + grid.first));
    for (const std::string& cell : grid.rows[row]) {
      if (!cell.empty()) out << std::string(width + 1 - (is_digit(cell[0]) ? cell.size() : 1), ' ') << cell;
    }
  }
  out << '\n';
}

/// Only for undirected graphs. A drawing of the other kinds would just repeat the position's text.
void draw_neighbours(const Diagram& diagram, Output& out) {
  if (diagram.kind != Diagram::Kind::lines) return;
  for (const Integer& vertex : diagram.vertices) {
    Numbers around;
    for (const auto& [from, to, owner] : diagram.edges) {
      if (from == vertex || to == vertex) around.push_back(from == vertex ? to : from);
    }
    out.line(fmt::format("  {:>3} | {}", vertex, around.empty() ? tr("alone") : join(around, " ")));
  }
}

}  // namespace

void draw_position(const Position& position, Output& out) {
  for (std::size_t i = 0; i < position.parts.size(); ++i) {
    const GamePointer& game = position.parts[i].game;
    StateList states;
    const Board board = board_of(position, i, states);
    if (position.parts.size() > 1) out << tr("part {}: ", i + 1);
    if (game->positive) out << tr("with the players swapped, ");
    out.line(printable(
        game->notation->write(as_seen_by(position.to_move, *game, position.parts[i].states), Detail::brief)));
    if (board.shape == Board::Shape::heaps) draw_heaps(board, out);
    if (board.shape == Board::Shape::queen) draw_queen(board, out);
    if (board.shape == Board::Shape::shelf) draw_shelf(board, out);
    if (board.shape == Board::Shape::diagram) draw_neighbours(board.diagram, out);
    for (const Grid& grid : board.grids) draw_grid(grid, out);
  }
}

}  // namespace nimber

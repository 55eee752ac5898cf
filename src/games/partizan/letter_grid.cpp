#include "games/partizan/letter_grid.hpp"

namespace nimber {
namespace {

constexpr std::size_t kCellsInNumber = 31;

struct Spot {
  std::uint32_t row, column;
  LetterGrid::Letter letter;
};
using Group = absl::InlinedVector<Spot, 64>;

/// Takes the cells that are joined to this one off the board.
Group take_group(LetterGrid& board, std::uint32_t row, std::uint32_t column, LetterGrid::Letter blank) {
  Group group;
  const auto take = [&](std::uint32_t y, std::uint32_t x) {
    if (y < board.rows && x < board.columns && board.cells[y * board.columns + x] != blank)
      group.push_back({y, x, std::exchange(board.cells[y * board.columns + x], blank)});
  };
  take(row, column);
  for (std::size_t i = 0; i < group.size(); ++i) {
    const Spot spot = group[i];
    take(spot.row - 1, spot.column);
    take(spot.row, spot.column - 1);
    take(spot.row, spot.column + 1);
    take(spot.row + 1, spot.column);
  }
  return group;
}

State least_image(const Group& group, LetterGrid::Letter blank, bool may_turn) {
  const auto [left, right] = std::ranges::minmax(group, {}, &Spot::column);
  const std::size_t top = group[0].row;
  const std::size_t height = std::ranges::max(group, {}, &Spot::row).row - top + 1;
  const std::size_t width = right.column - left.column + 1;
  const std::size_t numbers = (height * width + kCellsInNumber - 1) / kCellsInNumber;
  // Each letter is stored xor `blank`, so that blank cells need no writing.
  absl::InlinedVector<std::uint64_t, 4> least;
  absl::InlinedVector<std::uint64_t, 4> image;
  const bool must_turn = may_turn && height > width;
  for (unsigned way = must_turn ? 4 : 0; way < (may_turn && height >= width ? 8U : 4U); ++way) {
    image.assign(numbers, 0);
    for (const Spot& spot : group) {
      const std::size_t y = (way & 1) != 0 ? top + height - 1 - spot.row : spot.row - top;
      const std::size_t x = (way & 2) != 0 ? right.column - spot.column : spot.column - left.column;
      const std::size_t cell = (way & 4) != 0 ? x * height + y : y * width + x;
      image[cell / kCellsInNumber] |= static_cast<std::uint64_t>(spot.letter ^ blank)
                                      << 2 * (cell % kCellsInNumber);
    }
    if (least.empty() || image < least) least = image;
  }
  State state = must_turn ? state_of(width, height) : state_of(height, width);
  for (std::size_t i = 0; i < numbers; ++i) {
    const std::size_t count = std::min(kCellsInNumber, height * width - i * kCellsInNumber);
    state.emplace_back(least[i] ^ ((std::uint64_t{1} << 2 * count) - 1) / 3 * blank);
  }
  return state;
}

}  // namespace

LetterGrid::LetterGrid(const Integer& row_count, const Integer& column_count, Letter letter)
    : rows(saturated_size(row_count)), columns(saturated_size(column_count)) {
  if (std::max(rows, columns) > kMostCells || rows * columns > kMostCells)
    throw LimitError(tr("{}x{} is past the limit of {} cells for a board of this game", row_count,
                        column_count, kMostCells));
  cells.assign(rows * columns, letter);
}

LetterGrid::LetterGrid(StateView state) : LetterGrid(state[0], state[1]) {
  for (std::size_t cell = 0, i = 2; cell < cells.size(); ++i) {
    const std::size_t end = std::min(cell + kCellsInNumber, cells.size());
    for (std::int64_t bits = word(state[i]); cell < end; bits >>= 2)
      cells[cell++] = static_cast<Letter>(bits & 3);
  }
}

LetterGrid::LetterGrid(const Drawing& drawing, CellLetters letters)
    : LetterGrid(drawing.rows, drawing.columns) {
  std::ranges::transform(drawing.letters, cells.begin(),
                         [&](char c) { return static_cast<Letter>(letters.letters.find(c)); });
}

State LetterGrid::state() const {
  State packed = state_of(rows, columns);
  for (std::size_t first = 0; first < cells.size(); first += kCellsInNumber) {
    std::int64_t bits = 0;
    for (std::size_t cell = std::min(first + kCellsInNumber, cells.size()); cell > first;)
      bits = bits << 2 | cells[--cell];
    packed.emplace_back(bits);
  }
  return packed;
}

std::string LetterGrid::text(CellLetters letters) const {
  std::string all;
  for (const Letter letter : cells) all += letters.letters[letter];
  return all;
}

void split_into_groups(States& boards, LetterGrid::Letter blank, bool may_turn, Budget& budget) {
  States groups;
  for (const State& state : boards) {
    LetterGrid board(state);
    budget.spend(board.cells.size());
    for (std::uint32_t row = 0; row < board.rows; ++row) {
      for (std::uint32_t column = 0; column < board.columns; ++column) {
        if (board.cells[row * board.columns + column] == blank) continue;
        const Group group = take_group(board, row, column, blank);
        if (group.size() > 1) groups.push_back(least_image(group, blank, may_turn));
      }
    }
  }
  boards = std::move(groups);
}

State LetterNotation::start(const Integer& rows, const Integer& columns) const {
  LetterGrid grid(rows, columns);
  for (std::size_t cell = 0; cell < grid.cells.size(); ++cell)
    grid.cells[cell] = opening_(cell / grid.columns, cell % grid.columns);
  return grid.state();
}

}  // namespace nimber

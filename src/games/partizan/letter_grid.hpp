// A board whose cells each hold one of three letters, as 0, 1 or 2.
//
// Its state is its rows, its columns, and two bits for each cell.
#pragma once

#include "core/budget.hpp"
#include "games/boards/board_notation.hpp"

namespace nimber {

struct LetterGrid {
  using Letter = std::uint8_t;
  static constexpr std::size_t kMostCells = 1 << 16;

  /// Throws LimitError if it would be too large.
  LetterGrid(const Integer& row_count, const Integer& column_count, Letter letter = 0);
  explicit LetterGrid(StateView state);
  LetterGrid(const Drawing& drawing, CellLetters letters);

  [[nodiscard]] State state() const;
  [[nodiscard]] std::string text(CellLetters letters) const;

  /// Visits the cells next to one, ascending.
  void each_neighbour(std::size_t cell, auto visit) const {
    const std::size_t column = cell % columns;
    if (cell >= columns) visit(cell - columns);
    if (column > 0) visit(cell - 1);
    if (column + 1 < columns) visit(cell + 1);
    if (cell + columns < cells.size()) visit(cell + columns);
  }

  /// A label's numbers: the row and column of each of the two cells, from 1.
  [[nodiscard]] Label label(const Wording& wording, std::size_t first, std::size_t second) const {
    return Label(wording, first / columns + 1, first % columns + 1, second / columns + 1,
                 second % columns + 1);
  }

  std::size_t rows;
  std::size_t columns;
  absl::InlinedVector<Letter, 64> cells;
};

/// Replaces each board by its connected groups of two or more cells that are not blank. Each group is
/// cropped, and becomes the least of its mirror images. With `may_turn`, its rotations count too.
void split_into_groups(States& boards, LetterGrid::Letter blank, bool may_turn, Budget& budget);

class LetterNotation final : public BoardNotation {
 public:
  /// The letter with which play starts, in a row and column from 0.
  using Opening = LetterGrid::Letter(std::size_t row, std::size_t column);

  LetterNotation(std::string_view name, const Wording& wording, CellLetters letters, Grid::Pieces pieces,
                 Opening& opening)
      : BoardNotation(name, wording, letters, pieces), alphabet_(letters), opening_(opening) {}

 private:
  [[nodiscard]] State start(const Integer& rows, const Integer& columns) const override;
  [[nodiscard]] bool is_start(StateView state) const override {
    return std::ranges::equal(state, start(state[0], state[1]));
  }
  [[nodiscard]] State drawn(const Drawing& drawing) const override {
    return LetterGrid(drawing, alphabet_).state();
  }
  [[nodiscard]] std::string letters_of(StateView state) const override {
    return LetterGrid(state).text(alphabet_);
  }

  CellLetters alphabet_;
  Opening& opening_;
};

}  // namespace nimber

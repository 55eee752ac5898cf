// What the spaces on grids share. They lay a piece out with its short side as the stride.
#pragma once

#include "games/boards/search/cell_space.hpp"
#include "games/boards/search/grid_bits.hpp"

namespace nimber {

/// A part's key is `kLayers` sets of cells.
template <typename Set, std::size_t kLayers>
class GridSpace : public CellSpace {
 public:
  GridSpace(CellBox box, PlayConvention convention)
      : CellSpace(kLayers * words_for(box)),
        grid_(static_cast<unsigned>(std::max<std::size_t>(std::min(box.rows, box.columns), 2))),
        convention_(convention),
        words_(words_for(box)) {}

  [[nodiscard]] bool holds(const CellBoard& board, const Cells& cells) const final {
    const CellBox box = board.box_around(cells);
    const auto [width, height] = std::minmax(box.rows, box.columns);
    return width <= grid_.stride && height * grid_.stride <= 64 * words_;
  }

 protected:
  using Shape = std::array<Set, kLayers>;

  [[nodiscard]] Set bits_of(const CellBoard& board, const Cells& cells) const {
    Set bits;
    if (cells.empty()) return bits;
    const CellBox box = board.box_around(cells);
    for (const CellId cell : cells) {
      std::size_t row = cell / board.columns - box.top;
      std::size_t column = cell % board.columns - box.left;
      if (box.columns > box.rows) std::swap(row, column);
      bits |= Set::only(static_cast<unsigned>(row * grid_.stride + column));
    }
    return bits;
  }

  [[nodiscard]] Shape shape_of(const KeyWord* key) const {
    Shape shape;
    for (std::size_t i = 0; i < kLayers; ++i) shape[i] = Set::load(key + i * words_, words_);
    return shape;
  }

  /// Visits the middle third of the rows, and then the rest, unless `visit` returns false. Moves in the
  /// middle soon cut a board in two, so they are searched first, and are the likeliest to be in the table.
  void middle_first(Set cells, auto visit) const {
    const unsigned rows = grid_.row_of[cells.last()] + 1;
    const unsigned margin = rows / 3 * grid_.stride;
    const Set middle =
        ~Set() << margin & ~Set() >> (Set::kSize - std::min(rows * grid_.stride - margin, Set::kSize));
    if (visit(middle)) visit(~middle);
  }

  /// A cost of cutting the shape between two rows. It is low if a cut near the middle crosses few joints.
  [[nodiscard]] int narrowest_cut(Set cells) const {
    const int rows = grid_.row_of[cells.last()] + 1;
    int least = 16 * static_cast<int>(grid_.stride) + 4 * rows;
    Set joints = cells & grid_.up(cells);
    for (int row = 1; row < rows; ++row, joints = grid_.up(joints))
      least = std::min(least, 16 * grid_.count_in_first_row(joints) + 4 * std::abs(2 * row - rows));
    return least;
  }

  void add_shape(Shape shape, OptionList& options) const {
    if (grid_.normalise(shape) && !convention_.misere) return;
    KeyWord* key = options.add_part();
    key[1] = 0;
    for (std::size_t i = 0; i < kLayers; ++i) shape[i].store(key + i * words_, words_);
  }

  const GridBits<Set> grid_;
  const PlayConvention convention_;

 private:
  static std::size_t words_for(CellBox box) { return (box.rows * box.columns + 63) / 64; }

  const std::size_t words_;
};

template <template <typename> typename Space>
std::unique_ptr<CellSpace> make_grid_space(CellBox box, PlayConvention convention) {
  return with_bits_for(box.rows * box.columns, [&]<typename Set>(Set /*none*/) -> std::unique_ptr<CellSpace> {
    return std::make_unique<Space<Set>>(box, convention);
  });
}

}  // namespace nimber

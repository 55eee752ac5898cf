// Sets of a grid's cells, row after row:   0 1 2
//                                          3 4 5   has the stride 3.
#pragma once

#include <algorithm>

#include "games/boards/search/bits.hpp"

namespace nimber {

template <typename Set>
class GridBits {
 public:
  explicit GridBits(unsigned columns) : stride(columns) {
    for (unsigned cell = 0; cell < Set::kSize; ++cell) {
      row_of[cell] = static_cast<std::uint16_t>(cell / stride);
      if (cell % stride == 0) first_column_ |= Set::only(cell);
      if (cell < stride) first_row_ |= Set::only(cell);
    }
    past_first_column_ = ~first_column_;
  }

  // The cells, each moved by one step.
  [[nodiscard]] Set left(Set cells) const { return (cells & past_first_column_) >> 1; }
  [[nodiscard]] Set right(Set cells) const { return cells << 1 & past_first_column_; }
  [[nodiscard]] Set up(Set cells) const { return cells >> stride; }
  [[nodiscard]] Set down(Set cells) const { return cells << stride; }

  [[nodiscard]] Set around(Set cells) const { return left(cells) | right(cells) | up(cells) | down(cells); }

  [[nodiscard]] int count_in_first_row(Set cells) const {
    static constexpr auto kCounts = [] {
      std::array<std::uint8_t, 256> counts{};
      for (unsigned bits = 0; bits < 256; ++bits)
        counts[bits] = static_cast<std::uint8_t>(std::popcount(bits));
      return counts;
    }();
    cells &= first_row_;
    return stride <= 8 ? kCounts[cells.words[0]] : cells.count();
  }

  /// The cells that have at least one, two and three neighbours among them.
  struct Degrees {
    Set one, two, three;
  };

  [[nodiscard]] Degrees degrees(Set cells) const {
    const Set both_sides = left(cells) & right(cells);
    const Set a_side = left(cells) | right(cells);
    const Set both_ends = up(cells) & down(cells);
    const Set an_end = up(cells) | down(cells);
    return {cells & (a_side | an_end), cells & (both_sides | both_ends | (a_side & an_end)),
            cells & ((both_sides & an_end) | (both_ends & a_side))};
  }

  /// The cells that are joined to one in the middle.
  [[nodiscard]] Set one_piece(Set cells) const {
    const Set joins_left = cells & past_first_column_;
    const Set joins_right = cells & left(cells);
    for (Set piece = Set::only((cells & ~Set() << (cells.first() + cells.last()) / 2).first());;) {
      const auto grown = [&](Set inner) {
        return inner | (inner << 1 & joins_left) | (inner >> 1 & joins_right) |
               ((up(inner) | down(inner)) & cells);
      };
      const Set once = grown(grown(piece));
      piece = grown(once);
      if (piece == once || piece == cells) return piece;
    }
  }

  /// Turns a shape into the least of its images, in the top left corner and no wider than it is high. Its
  /// first layer has all of its cells. Says whether the second player could answer each move with the
  /// opposite one: half a turn leaves the shape as it is, and no cell is its own opposite or next to that.
  template <std::size_t kLayers>
  bool normalise(std::array<Set, kLayers>& shape) const {
    using Layers = std::array<Set, kLayers>;
    const auto image = [](Layers layers, auto map) {
      for (Set& layer : layers) layer = map(layer);
      return layers;
    };
    const unsigned top = row_of[shape[0].first()];
    unsigned height = row_of[shape[0].last()] - top + 1;
    Set columns = shape[0];
    for (unsigned step = stride; step < Set::kSize; step *= 2) columns |= columns >> step;
    columns &= first_row_;
    unsigned width = columns.last() - columns.first() + 1;
    shape = image(shape, [&](Set layer) { return layer >> (top * stride + columns.first()); });
    const auto transpose = [&](Set layer) { return transposed(layer); };
    if (width > height) {
      shape = image(shape, transpose);
      std::swap(width, height);
    }

    const auto turn = [&](Set layer) {
      return layer.reversed() >> (Set::kSize - (height - 1) * stride - width);
    };
    const auto mirror = [&](Set layer) { return mirrored(layer) >> (stride - width); };
    const Layers turned = image(shape, turn);
    const Set centre = Set::only((height - 1) / 2 * stride + (width - 1) / 2);
    const bool has_copycat_strategy =
        turned == shape && ((height % 2 == 0 && width % 2 == 0) || !(shape[0] & centre));
    const auto least_of_four = [&](const Layers& one, const Layers& one_turned) {
      const Layers other = image(one, mirror);
      return lesser(lesser(one, one_turned), lesser(other, image(other, turn)));
    };
    const Layers upright = shape;
    shape = least_of_four(upright, turned);
    if (width == height) {
      const Layers across = image(upright, transpose);
      shape = lesser(shape, least_of_four(across, image(across, turn)));
    }
    return has_copycat_strategy;
  }

  /// The least of the shape and its mirror images, each in the top left corner. It must not be empty.
  [[nodiscard]] Set least_mirror_image(Set cells) const {
    Set columns = cells;
    for (unsigned step = stride; step < Set::kSize; step *= 2) columns |= columns >> step;
    columns &= first_row_;
    cells = cells >> (row_of[cells.first()] * stride + columns.first());
    const unsigned width = columns.last() - columns.first() + 1;
    const unsigned unused = Set::kSize - row_of[cells.last()] * stride - width;
    const Set other = mirrored(cells) >> (stride - width);
    return std::min({cells, other, cells.reversed() >> unused, other.reversed() >> unused});
  }

  const unsigned stride;
  std::array<std::uint16_t, Set::kSize> row_of{};

 private:
  template <std::size_t kLayers>
  static std::array<Set, kLayers> lesser(const std::array<Set, kLayers>& a,
                                         const std::array<Set, kLayers>& b) {
    if (a[0] == b[0]) [[unlikely]]
      return a.back() < b.back() ? a : b;
    std::array<Set, kLayers> least;
    const bool is_first = a[0] < b[0];
    for (std::size_t i = 0; i < kLayers; ++i) least[i] = Set::either(is_first, a[i], b[i]);
    return least;
  }

  [[nodiscard]] Set mirrored(Set cells) const {
    for (unsigned column = 0; column < stride / 2; ++column) {
      const unsigned distance = stride - 1 - 2 * column;
      const Set differences = (cells ^ cells >> distance) & first_column_ << column;
      cells ^= differences | differences << distance;
    }
    return cells;
  }

  [[nodiscard]] Set transposed(Set cells) const {
    Set across;
    cells.each([&](unsigned cell) {
      across |= Set::only((cell - row_of[cell] * stride) * stride + row_of[cell]);
      return true;
    });
    return across;
  }

  Set first_column_;
  Set past_first_column_;
  Set first_row_;
};

}  // namespace nimber

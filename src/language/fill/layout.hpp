// An order of the positions in a box, in which every move leads to an earlier one.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "search/array_store.hpp"

namespace nimber::fill {

using Point = std::array<Word, kMostArraySides>;

inline Word dot(const Point& factors, WordRow numbers) {
  Word sum = 0;
  for (std::size_t i = 0; i < numbers.size(); ++i) sum += factors[i] * numbers[i];
  return sum;
}

/// A sum of multiples of the coordinates. A sum that no move changes is an axis too, with a side of 1, so the
/// coordinate that it determines takes no room.
struct Axis {
  Point factors{};
  /// This coordinate has the factor 1 or -1, and is in no later axis.
  std::size_t pivot = 0;
  Word low = 0;
  Word side = 1;
  /// What a step along it adds to an id.
  Word stride = 1;
};

/// A cell's id is its place in that order. The first two belong to no position.
struct Layout {
  static constexpr Word kNoMove = 0;
  static constexpr Word kOutside = 1;
  static constexpr Word kFirstCell = 2;
  /// No coordinate is larger, so no axis can overflow.
  static constexpr Word kLargest = Word{1} << 56;

  /// Sets the strides. False if the ids would not fit.
  bool number_cells() {
    constexpr Word kMostCells = INT32_MAX - kFirstCell;
    cells = 1;
    for (std::size_t i = axes.size(); i-- > 0;) {
      axes[i].stride = cells;
      if (axes[i].side > kMostCells / cells) return false;
      cells *= axes[i].side;
    }
    return true;
  }

  [[nodiscard]] Word id_of(WordRow position) const {
    for (const Word number : position) {
      if (number < 0 || number > kLargest) return kOutside;
    }
    Word id = kFirstCell;
    for (const Axis& axis : axes) {
      const Word place = dot(axis.factors, position) - axis.low;
      if (place < 0 || place >= axis.side) return kOutside;
      id += place * axis.stride;
    }
    return id;
  }

  std::vector<Axis> axes;
  Word cells = 0;
};

}  // namespace nimber::fill

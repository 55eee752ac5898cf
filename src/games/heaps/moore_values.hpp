// The Grundy values of Moore's Nim on a few heaps, for a whole box of positions at once.
//
// For each cell and each set of K heaps, a row of bits holds the values that lowering only those heaps can
// reach. It is the union of the rows of K neighbours, so no move is ever listed.
#pragma once

#include "core/budget.hpp"
#include "model/ruleset.hpp"

namespace nimber {

class MooreValues {
 public:
  /// With more heaps, most of a box would be the same positions in other orders.
  static constexpr std::size_t kMostHeaps = 6;

  MooreValues(std::size_t reach, Budget& budget)
      : reach_(reach), budget_(budget), values_(&budget), rows_(&budget) {}

  /// 0 if more than kMostHeaps heaps are left.
  static Integer cells_for(StateView heaps);
  /// Empty then. After an interruption it goes on where it was.
  std::optional<std::uint32_t> of(StateView heaps);

 private:
  using Sizes = std::array<std::size_t, kMostHeaps>;

  void begin_box(const Sizes& sides);
  void add_cell();

  std::size_t reach_;
  Budget& budget_;
  /// Ascending, so that the longest side varies slowest.
  Sizes sides_{};
  Sizes strides_{};
  /// The next cell.
  Sizes at_{};
  /// As bit masks.
  std::vector<unsigned> sets_;
  std::size_t words_in_row_ = 0;
  std::pmr::vector<std::uint32_t> values_;
  /// Only the last layer of cells has rows. A cell takes over those of the cell below it.
  std::pmr::vector<std::uint64_t> rows_;
};

}  // namespace nimber

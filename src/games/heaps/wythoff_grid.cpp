// Each row, column and diagonal keeps the values in its reach as a bit set, so a cell's value is the
// first zero in the union of three sets: 64 options at a step, from the first word that has a zero.
#include "games/heaps/wythoff_grid.hpp"

#include <algorithm>
#include <bit>

#include "core/integer_math.hpp"

namespace nimber {
namespace {

class BitSets {
 public:
  BitSets(std::size_t count, std::size_t bits, Budget& budget)
      : stride_(bits / 64 + 2), words_(count * stride_, 0, &budget), ranges_(count, &budget) {}

  [[nodiscard]] const std::uint64_t* words(std::size_t set) const { return &words_[set * stride_]; }
  [[nodiscard]] std::size_t first_open_word(std::size_t set) const { return ranges_[set].first_open; }

  void insert(std::size_t set, std::size_t value) {
    std::uint64_t* words = &words_[set * stride_];
    Range& range = ranges_[set];
    words[value / 64] |= std::uint64_t{1} << (value % 64);
    range.first_used = std::min(range.first_used, value / 64);
    range.end_used = std::max(range.end_used, value / 64 + 1);
    while (~words[range.first_open] == 0) ++range.first_open;
  }

  void clear(std::size_t set) {
    for (std::size_t i = ranges_[set].first_used; i < ranges_[set].end_used; ++i)
      words_[set * stride_ + i] = 0;
    ranges_[set] = {};
  }

 private:
  struct Range {
    std::size_t first_open = 0;
    std::size_t first_used = SIZE_MAX;
    std::size_t end_used = 0;
  };

  std::size_t stride_;
  std::pmr::vector<std::uint64_t> words_;
  std::pmr::vector<Range> ranges_;
};

}  // namespace

void WythoffGrid::cover(std::size_t row, std::size_t column) {
  if (covers(row, column)) return;
  budget_.require_room(saturated_size((Integer(row) + 1) * (Integer(column) + 1)), sizeof(std::uint32_t));
  // A batch of similar positions should not start again for each, so a small grid grows generously.
  const std::size_t rows = std::max(row + 1, rows_ + (row < rows_ ? 0 : rows_ / 4));
  const std::size_t columns = std::max(column + 1, columns_ + (column < columns_ ? 0 : columns_ / 4));
  if (rows < 1 << 16 && rows * columns <= 1 << 23) return compute(rows, columns);
  compute(row + 1, column + 1);
}

void WythoffGrid::compute(std::size_t rows, std::size_t columns) {
  rows_ = columns_ = 0;
  values_ = std::pmr::vector<std::uint32_t>(&budget_);
  values_.reserve(rows * columns);
  // The diagonals that are still in the grid take turns with `columns` sets.
  BitSets in_row(1, rows + columns, budget_);
  BitSets in_column(columns, rows + columns, budget_);
  BitSets in_diagonal(columns, rows + columns, budget_);
  for (std::size_t row = 0; row < rows; ++row) {
    budget_.report(translatable("rows"), row);
    std::size_t diagonal = (columns - row % columns) % columns;
    in_row.clear(0);
    in_diagonal.clear(diagonal);
    for (std::size_t column = 0; column < columns; ++column) {
      const std::uint64_t* a = in_row.words(0);
      const std::uint64_t* b = in_column.words(column);
      const std::uint64_t* c = in_diagonal.words(diagonal);
      std::size_t i = std::max({in_row.first_open_word(0), in_column.first_open_word(column),
                                in_diagonal.first_open_word(diagonal)});
      while (~(a[i] | b[i] | c[i]) == 0) ++i;
      const std::size_t value = 64 * i + static_cast<std::size_t>(std::countr_one(a[i] | b[i] | c[i]));
      values_.push_back(static_cast<std::uint32_t>(value));
      in_row.insert(0, value);
      in_column.insert(column, value);
      in_diagonal.insert(diagonal, value);
      // Later cells of this diagonal also reach the cells just left of it and just above it.
      for (std::size_t step = 1; step < spread_ && step <= std::max(row, column); ++step) {
        if (step <= column) in_diagonal.insert(diagonal, values_[values_.size() - 1 - step]);
        if (step <= row) in_diagonal.insert(diagonal, values_[values_.size() - 1 - step * columns]);
      }
      if (++diagonal == columns) diagonal = 0;
    }
    budget_.spend(columns * std::min(spread_, rows));
  }
  rows_ = rows;
  columns_ = columns;
}

}  // namespace nimber

// The Grundy values of Wythoff's game, which have no formula.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

#include "core/budget.hpp"

namespace nimber {

class WythoffGrid {
 public:
  /// The two takes of a move may differ by less than `spread`.
  WythoffGrid(std::size_t spread, Budget& budget) : spread_(spread), budget_(budget), values_(&budget) {}

  [[nodiscard]] bool covers(std::size_t row, std::size_t column) const {
    return row < rows_ && column < columns_;
  }

  /// Makes the grid reach a cell. The column should be the smaller coordinate.
  void cover(std::size_t row, std::size_t column);

  [[nodiscard]] std::uint32_t at(std::size_t row, std::size_t column) const {
    return values_[row * columns_ + column];
  }

 private:
  void compute(std::size_t rows, std::size_t columns);

  std::size_t spread_;
  Budget& budget_;
  std::pmr::vector<std::uint32_t> values_;
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
};

}  // namespace nimber

// The values of all Chomp positions that fit inside one shape. The values are large and dense, so a search
// could prune little. But the positions can be ranked, so each needs two bytes and no key.
#pragma once

#include <memory_resource>
#include <span>
#include <vector>

#include "core/budget.hpp"

namespace nimber {

/// The lengths of the rows: positive, and never rising.
using ChompRows = std::vector<std::size_t>;

class ChompTable {
 public:
  static constexpr std::size_t kMostCells = 65'000;

  /// In misere play the corner alone gets the value 1, so that 0 marks the losses.
  ChompTable(const ChompRows& rows, bool misere, Budget& budget);

  /// Empty unless the position or its transpose fits inside the table's shape.
  [[nodiscard]] std::optional<unsigned> value(const ChompRows& rows) const;

 private:
  [[nodiscard]] std::optional<std::size_t> rank_of(std::span<const std::size_t> rows) const;
  void count_positions(Budget& budget);
  void fill(bool misere, Budget& budget);
  std::uint16_t mex_of_options(const ChompRows& rows, std::size_t height, std::size_t rank);

  ChompRows shape_;
  /// Positions are ranked lexicographically, so each move lowers the rank. A row of length n adds
  /// `ranks_[row][n]` to the rank: the number of ways to go on from there with a shorter row.
  std::vector<std::vector<std::size_t>> ranks_;
  std::pmr::vector<std::uint16_t> values_;
  // Scratch space for `mex_of_options`.
  std::vector<std::size_t> options_;
  std::vector<std::uint16_t> reached_;
  std::vector<std::uint8_t> is_reached_;
};

}  // namespace nimber

// The values of all Chomp positions inside one. They are large and close together, so a search could leave
// out few of them. But the positions can be counted off, so each needs two bytes and no key.
#pragma once

#include <memory_resource>
#include <span>
#include <vector>

#include "core/budget.hpp"

namespace nimber {

/// Their lengths, which do not rise and are not 0.
using ChompRows = std::vector<std::size_t>;

class ChompTable {
 public:
  static constexpr std::size_t kMostCells = 65'000;

  /// In misere play the corner alone gets the value 1, so that 0 marks the losses.
  ChompTable(const ChompRows& rows, bool misere, Budget& budget);

  /// Empty unless the position, or else its transpose, is inside.
  [[nodiscard]] std::optional<unsigned> value(const ChompRows& rows) const;

 private:
  [[nodiscard]] std::optional<std::size_t> rank_of(std::span<const std::size_t> rows) const;
  void count_positions(Budget& budget);
  void fill(bool misere, Budget& budget);
  std::uint16_t least_unreached(const ChompRows& rows, std::size_t height, std::size_t rank);

  ChompRows shape_;
  /// Positions are in the order of a dictionary, so each move leads back. A row with the length n adds
  /// `ranks_[row][n]` to the rank: the number of ways to go on from there with a shorter row.
  std::vector<std::vector<std::size_t>> ranks_;
  std::pmr::vector<std::uint16_t> values_;
  // For `least_unreached`.
  std::vector<std::size_t> options_;
  std::vector<std::uint16_t> reached_;
  std::vector<std::uint8_t> is_reached_;
};

}  // namespace nimber

// The values, winners or scores of all positions in a range, computed as they are read.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "games/games.hpp"

namespace nimber {

struct TableRange {
  std::int64_t from = 0;
  std::int64_t to = 0;  ///< Included. Each axis runs over the same range.
  bool misere = false;
};

/// Reads the two ends of a range, and refuses what no table can have.
TableRange table_range(const Integer& from, const Integer& to, bool misere);

using Coordinates = std::span<const std::int64_t>;

struct TableSummary {
  std::int64_t largest = 0;
  std::vector<std::int64_t> largest_at;
  std::pmr::vector<std::pair<std::int64_t, std::int64_t>>
      histogram;  ///< Each cell that occurs, and how often.
};

class Table {
 public:
  Table(GamePointer game, TableRange range, Budget& budget);
  ~Table();

  /// A cell of a table of winners is a Winner's number.
  [[nodiscard]] Result result() const { return result_; }
  [[nodiscard]] std::size_t axes() const { return game_->axes(); }
  [[nodiscard]] const TableRange& range() const { return range_; }
  [[nodiscard]] Game& game() const { return *game_; }
  [[nodiscard]] std::size_t cell_count() const { return cell_count_; }

  [[nodiscard]] bool is_losing(std::int64_t cell) const {
    if (result_ == Result::scores) return cell < 0;
    return cell == (result_ == Result::values ? 0 : static_cast<std::int64_t>(Winner::second));
  }

  /// Visits all cells in order, as runs along the last axis, each with its first cell's coordinates.
  void each_run(absl::FunctionRef<void(Coordinates, std::span<const std::int64_t>)> visit);
  void each_losing(absl::FunctionRef<void(Coordinates)> visit);
  TableSummary summary();
  std::pmr::vector<std::int64_t> cells();

 private:
  class Outcomes;

  void each_span(absl::FunctionRef<void(Coordinates, std::size_t)> visit) const;
  void each_position(absl::FunctionRef<void(NumberSpan)> visit) const;
  void walk(bool by_position, absl::FunctionRef<void(Coordinates, std::span<const std::int64_t>)> visit);

  GamePointer game_;
  TableRange range_;
  Budget& budget_;
  std::size_t cell_count_ = 0;
  Result result_;
  std::unique_ptr<Outcomes> outcomes_;
};

}  // namespace nimber

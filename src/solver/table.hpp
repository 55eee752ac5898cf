// The values, winners or scores of all positions in a range, computed as they are read.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "solver/plan.hpp"
#include "solver/sum_search.hpp"

namespace nimber {

struct TableRange {
  std::int64_t from = 0;
  std::int64_t to = 0;  ///< Included. Each axis runs over the same range.
  bool misere = false;
};

/// Reads the two ends of a range, and refuses what no table can have.
TableRange table_range(const Integer& from, const Integer& to, bool misere);

using Coordinates = WordSpan;

struct TableSummary {
  std::int64_t largest = 0;
  std::vector<std::int64_t> largest_at;
  /// Each cell that occurs, and how often.
  std::pmr::map<Cell, std::int64_t> histogram;
};

class Table {
 public:
  /// Gets a run of cells along the last axis, with its first cell's coordinates.
  using RunVisitor = absl::FunctionRef<void(Coordinates, CellRun)>;

  Table(GamePointer game, TableRange range, Budget& budget);

  [[nodiscard]] Quantity quantity() const { return plan_.goal.quantity; }
  [[nodiscard]] std::size_t axes() const { return game_->notation->axes(); }
  [[nodiscard]] const std::vector<std::string>& axis_names() const {
    return game_->notation->vocabulary.coordinates;
  }
  [[nodiscard]] const TableRange& range() const { return range_; }
  [[nodiscard]] const Game& game() const { return *game_; }
  [[nodiscard]] Budget& budget() const { return budget_; }
  [[nodiscard]] std::size_t cell_count() const { return cell_count_; }

  /// Visits all cells in order.
  void each_run(RunVisitor visit) { walk(plan_, visit); }
  void each_losing(absl::FunctionRef<void(Coordinates)> visit);
  TableSummary summary();
  std::pmr::vector<std::int64_t> codes();

 private:
  Plan plan_for(Ask ask);
  bool can_cycle();

  void each_span(absl::FunctionRef<void(Coordinates, std::size_t)> visit) const;
  void each_state(Coordinates first, std::size_t count, absl::FunctionRef<void(StateView)> visit) const;
  void walk(Plan plan, RunVisitor visit);
  std::int64_t code_at(Plan plan, StateView state);
  const Position& position_of(StateView state);

  GamePointer game_;
  TableRange range_;
  Budget& budget_;
  std::size_t cell_count_ = 0;
  Plan plan_{};
  /// The cell at hand, kept for its memory.
  Position position_;
  std::optional<SumSearch> search_;
  /// Only if play can cycle.
  std::optional<SumGraph> graph_;
};

}  // namespace nimber

// The values, winners or scores of all positions in a range, computed as they are read.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "methods/plan.hpp"
#include "positions/domain.hpp"
#include "solver/shown_cells.hpp"

namespace nimber {

struct TableRange {
  std::int64_t from = 0;
  std::int64_t to = 0;  ///< Included. Each axis runs over the same range.
  bool misere = false;
  /// Of a list or a string. The items of a list run from `from` to `to`.
  std::optional<std::size_t> max_length{};
  /// A position that the rules forbid gets the cell that its moves would give it.
  bool fills_gaps = false;
  Show show = Show::numbers;
  /// Only `each_losing` will be called, so a proof of who wins is enough.
  bool needs_only_losses = false;
  /// A table that a law is fitted to, or tested on, must come from the search.
  bool may_prove = true;
};

/// Reads the two ends of a range, and refuses what no table can have.
TableRange table_range(const Integer& from, const Integer& to, bool misere,
                       const std::optional<Integer>& max_length = std::nullopt);

/// Of the longest list or string. Where there is no number to limit, the end of the table limits the length.
std::size_t usual_length(const Vocabulary& vocabulary, const Integer& to);

using Coordinates = WordSpan;

struct TableSummary {
  std::int64_t largest = 0;
  /// Coordinates, or the state of a game on lists.
  std::vector<std::int64_t> largest_at;
  /// Each cell that occurs, and how often.
  std::pmr::map<Cell, std::int64_t> histogram;
};

class Table {
 public:
  /// Gets a run of cells along the last axis, with its first cell's coordinates.
  using RunVisitor = absl::FunctionRef<void(Coordinates, CellRun)>;

  Table(Domain domain, TableRange range, Budget& budget);

  [[nodiscard]] Quantity quantity() const { return plan_.goal.quantity; }
  [[nodiscard]] std::size_t axes() const { return domain_.notation().axes(); }
  [[nodiscard]] const std::vector<std::string>& axis_names() const {
    return domain_.vocabulary().coordinates;
  }
  [[nodiscard]] const TableRange& range() const { return range_; }
  [[nodiscard]] const Domain& domain() const { return domain_; }
  [[nodiscard]] Budget& budget() const { return budget_; }
  [[nodiscard]] std::size_t cell_count() const { return cell_count_; }

  /// What the codes stand for, if the quantity has words. It grows as cells are computed.
  [[nodiscard]] const std::pmr::vector<std::string>& words() const { return shown_->words(); }

  /// The table of a game on lists has no axes. It is a row for each position, and has only these and a
  /// summary.
  [[nodiscard]] bool has_lists() const { return domain_.notation().has_lists(); }
  void each_row(absl::FunctionRef<void(StateView, Cell)> visit);

  /// Visits all cells in order, with the gaps.
  void each_run(RunVisitor visit) { walk(plan_, range_.from, range_.to, visit); }
  void each_losing(absl::FunctionRef<void(Coordinates)> visit);
  TableSummary summary();
  std::pmr::vector<std::int64_t> codes();

 private:
  void search_or_prove();
  void prepare_plan();
  Plan plan_for(Ask ask);
  bool can_cycle();
  /// What is to be shown, where that is more than numbers.
  std::optional<Show> special_cells();
  void solve_line();
  [[nodiscard]] bool is_gap(StateView state) const;
  /// Leaves out the gaps.
  void each_state(absl::FunctionRef<void(StateView)> visit) const;

  /// Each axis runs from `from` to `to`.
  void each_span(Word from, Word to, absl::FunctionRef<void(Coordinates, std::size_t)> visit) const;
  void each_state(Coordinates first, std::size_t count, absl::FunctionRef<void(StateView)> visit) const;
  void walk(Plan plan, Word from, Word to, RunVisitor visit);
  /// A proved period, if the table is long enough to gain from one. It starts within the range.
  std::optional<Period> period_in_range();
  std::int64_t code_at(Plan plan, StateView state);
  const Position& position_of(StateView state);

  Domain domain_;
  /// That of the domain, or the same with a proved law as its theory.
  GamePointer game_;
  TableRange range_;
  Budget& budget_;
  std::size_t cell_count_ = 0;
  Plan plan_{};
  /// The cell at hand, kept for its memory.
  Position position_;
  std::optional<ShownCells> shown_;
  std::optional<SumSearch> search_;
  std::optional<MisereSolver> misere_sums_;
  std::optional<PartizanSolver> partizan_;
  /// Only if play can cycle.
  std::unique_ptr<GameGraph> graph_;
  std::optional<SumGraph> sum_graph_;
  std::pmr::vector<Outcome> outcomes_;
  /// Only of a line through a game, whose cells are all solved at once.
  std::pmr::vector<std::int64_t> line_codes_;
};

}  // namespace nimber

#include "solver/table.hpp"

#include "search/retrograde.hpp"
#include "search/search.hpp"
#include "search/sum_rules.hpp"

namespace nimber {

/// Winners from the game's own theory, or else from one search that all cells share.
class Table::Outcomes {
 public:
  Outcomes(Game& game, bool misere, Budget& budget)
      : game_(game),
        question_{.misere = misere, .max_moves = 0, .winner_only = true},
        sum_(budget),
        search_(sum_, misere ? Goal::misere_win : Goal::win, budget),
        graph_(sum_, budget),
        cyclic_(&budget) {}

  void add_to_graph(NumberSpan numbers) { graph_.add(state_of(numbers)); }
  void solve_graph(Budget& budget) { cyclic_ = solve_outcomes(graph_, question_.misere, budget); }

  std::int64_t cell(NumberSpan numbers) {
    if (!cyclic_.empty()) return static_cast<std::int64_t>(cyclic_[graph_.add(state_of(numbers))].winner);
    if (const std::optional<Verdict> verdict = game_.decide_alone(numbers, question_)) {
      return verdict->score.value_or(static_cast<std::int64_t>(verdict->winner));
    }
    return static_cast<std::int64_t>(first_if(search_.evaluate(state_of(numbers)) == 1));
  }

 private:
  [[nodiscard]] Numbers state_of(NumberSpan numbers) const {
    Numbers state;
    sum_.add(game_, numbers, state);
    return state;
  }

  Game& game_;
  Question question_;
  SumRules sum_;
  Search search_;
  MoveGraph graph_;
  std::pmr::vector<Outcome> cyclic_;
};

TableRange table_range(const Integer& from, const Integer& to, bool misere) {
  if (from > to) throw InputError(fmt::format("the table starts at {}, after its end at {}", from, to));
  if (!is_word(to + 1))
    throw LimitError(fmt::format("{} is past the limit of 2^62 - 2 for the end of a table", to));
  return {word(from), word(to), misere};
}

Table::Table(GamePointer game, TableRange range, Budget& budget)
    : game_(std::move(game)), range_(range), budget_(budget), result_(game_->result()) {
  if (axes() == 0) {
    throw InputError(fmt::format("{} has no table, since its positions have no fixed coordinates",
                                 game_->name(Detail::brief)));
  }
  cell_count_ = saturated_size(power(range.to - range.from + 1, axes()));
  outcomes_ = std::make_unique<Outcomes>(*game_, range.misere, budget);
  if (range.misere && result_ == Result::values) result_ = Result::winners;
  if (!game_->may_cycle()) return;

  game_->prepare_values(range.to);
  bool cycles = false;
  each_position([&](NumberSpan numbers) { cycles = cycles || game_->can_cycle(numbers); });
  if (!cycles) return;
  result_ = Result::winners;
  budget.require_room(cell_count_, 128);
  each_position([&](NumberSpan numbers) { outcomes_->add_to_graph(numbers); });
  outcomes_->solve_graph(budget);
}

Table::~Table() = default;

void Table::each_span(absl::FunctionRef<void(Coordinates, std::size_t)> visit) const {
  constexpr std::int64_t kLongestRun = 1 << 17;
  budget_.set_goal(axes() == 1 ? "heaps" : "cells",
                   axes() == 1 ? static_cast<std::size_t>(range_.to) + 1 : cell_count_);
  std::vector<std::int64_t> at(axes(), range_.from);
  for (std::size_t done = axes() == 1 ? static_cast<std::size_t>(range_.from) : 0; at[0] <= range_.to;) {
    // Short runs at first, so that a slow table starts to print early.
    const std::int64_t longest =
        axes() == 1 ? std::min(kLongestRun, at.back() - range_.from + 1024) : kLongestRun;
    const auto length = static_cast<std::size_t>(std::min(longest, range_.to - at.back() + 1));
    visit(at, length);
    budget_.report(axes() == 1 ? "heaps" : "cells", done += length);
    budget_.spend(length);
    at.back() += static_cast<std::int64_t>(length);
    for (std::size_t axis = axes() - 1; axis > 0 && at[axis] > range_.to; --axis) {
      at[axis] = range_.from;
      ++at[axis - 1];
    }
  }
}

void Table::each_position(absl::FunctionRef<void(NumberSpan)> visit) const {
  each_span([&](Coordinates first, std::size_t length) {
    Numbers numbers(first.begin(), first.end());
    for (std::size_t i = 0; i < length; ++i, ++numbers.back()) visit(numbers);
  });
}

void Table::walk(bool by_position,
                 absl::FunctionRef<void(Coordinates, std::span<const std::int64_t>)> visit) {
  if (!by_position) game_->prepare_values(range_.to);
  std::vector<std::int64_t> cells;
  each_span([&](Coordinates first, std::size_t length) {
    cells.resize(length);
    Numbers typed(first.begin(), first.end());
    if (!by_position) game_->fill_values(typed, cells);
    for (std::size_t i = 0; by_position && i < length; ++i, ++typed.back())
      cells[i] = outcomes_->cell(game_->read(typed, true));
    visit(first, cells);
  });
}

void Table::each_run(absl::FunctionRef<void(Coordinates, std::span<const std::int64_t>)> visit) {
  walk(result_ != Result::values, visit);
}

void Table::each_losing(absl::FunctionRef<void(Coordinates)> visit) {
  if (axes() == 2 && game_->losing_column(0, range_.misere)) {
    for (std::int64_t row = range_.from; row <= range_.to; ++row) {
      budget_.spend(16);
      const Integer column = game_->losing_column(row, range_.misere).value_or(-1);
      if (column >= range_.from && column <= range_.to) visit(std::array{row, word(column)});
    }
    return;
  }
  // A theory of who wins may be far cheaper than the values.
  const Question who_wins{.max_moves = 0, .winner_only = true};
  const bool by_theory = result_ == Result::values &&
                         game_->decide_alone(game_->read(Numbers(axes(), range_.from), true), who_wins);
  walk(by_theory || result_ != Result::values, [&](Coordinates first, std::span<const std::int64_t> cells) {
    std::vector<std::int64_t> at(first.begin(), first.end());
    for (const std::int64_t cell : cells) {
      if (by_theory ? cell == static_cast<std::int64_t>(Winner::second) : is_losing(cell)) visit(at);
      ++at.back();
    }
  });
}

TableSummary Table::summary() {
  constexpr std::size_t kSmall = 1 << 16;
  TableSummary summary{INT64_MIN, {}, decltype(summary.histogram)(&budget_)};
  std::vector<std::int64_t> small_counts(kSmall);
  std::pmr::map<std::int64_t, std::int64_t> counts(&budget_);
  each_run([&](Coordinates first, std::span<const std::int64_t> cells) {
    std::int64_t largest = summary.largest;
    for (const std::int64_t cell : cells) {
      ++(static_cast<std::size_t>(cell) < kSmall ? small_counts[static_cast<std::size_t>(cell)]
                                                 : counts[cell]);
      largest = std::max(largest, cell);
    }
    if (largest == summary.largest) return;
    summary.largest = largest;
    summary.largest_at.assign(first.begin(), first.end());
    summary.largest_at.back() += std::ranges::find(cells, largest) - cells.begin();
  });
  for (std::size_t cell = 0; cell < kSmall; ++cell) {
    if (small_counts[cell] > 0) counts[static_cast<std::int64_t>(cell)] = small_counts[cell];
  }
  summary.histogram.assign(counts.begin(), counts.end());
  return summary;
}

std::pmr::vector<std::int64_t> Table::cells() {
  budget_.require_room(cell_count_, sizeof(std::int64_t));
  std::pmr::vector<std::int64_t> all(&budget_);
  all.reserve(cell_count_);
  each_run([&](Coordinates /*first*/, std::span<const std::int64_t> run) {
    all.insert(all.end(), run.begin(), run.end());
  });
  return all;
}

}  // namespace nimber

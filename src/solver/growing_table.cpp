#include "solver/growing_table.hpp"

#include "laws/expression.hpp"
#include "laws/features/fit.hpp"

namespace nimber {

namespace {

std::size_t cells_in_time(const Budget& budget) {
  constexpr double kCellsPerSecond = 5e5;
  return static_cast<std::size_t>(
      std::min<double>(kLargestSample, kCellsPerSecond * std::max(budget.seconds_left(), 0.1)));
}

}  // namespace

std::size_t cells_in_reach(const Budget& budget) {
  constexpr std::size_t kBytesPerCell = 64;
  std::size_t cells = cells_in_time(budget);
  while (cells > 64 && !budget.has_room(cells, kBytesPerCell)) cells /= 2;
  return cells;
}

std::int64_t winner_code(Cell cell) { return cell.is_gap() ? cell.code : Cell::of(cell.winner()).code; }

void GrowingTable::compute(std::size_t side) {
  const double start = budget_.elapsed();
  const std::uint64_t first_step = budget_.steps();
  Table table(game_, {0, static_cast<std::int64_t>(side) - 1, misere_}, budget_);
  cells_ = table.codes();
  quantity_ = table.quantity();
  side_ = side;
  last_seconds_ = budget_.elapsed() - start;
  last_steps_ = budget_.steps() - first_step;
}

bool GrowingTable::took_less_than(double seconds) const {
  constexpr double kUsualStepsPerSecond = 3e7;
  return std::min(last_seconds_, static_cast<double>(last_steps_) / kUsualStepsPerSecond) < seconds;
}

bool GrowingTable::grow(std::size_t most_cells) {
  if (side_ == 0) {
    compute(axes() <= 2 ? 8 : 2);
    return true;
  }
  const Integer next_cells = Integer(cells_.size()) * power(2, axes());
  if (next_cells > std::min(most_cells, cells_in_reach(budget_))) {
    if (next_cells <= most_cells && next_cells > cells_in_time(budget_)) budget_.note_timeout();
    return false;
  }
  try {
    const Budget::Deadline leave_time_to_fit(budget_, 0.6 * budget_.seconds_left());
    compute(2 * side_);
    return true;
  } catch (const LimitError&) {
    return false;
  } catch (const InputError&) {
    // Rules may be written for small positions only, as when they index a list.
    return false;
  }
}

Patterns GrowingTable::fit() const {
  const Budget::Overtime overtime(budget_, Budget::Overtime::kToFinish);
  Patterns patterns{game_, quantity_, side_ - 1};
  const bool has_gaps = std::ranges::count(cells_, Cell::kGap) > 0;
  const auto laws_of = [&](Quantity subject) {
    if (has_gaps) return fit_around_gaps(subject);
    return fit_laws(
        {subject, game_->notation->vocabulary.coordinates, side_, corner(cells_, side_, subject), budget_});
  };
  if (quantity_ != Quantity::winner) patterns.laws = laws_of(quantity_);
  const std::string own = patterns.laws.empty() ? "" : patterns.laws[0].expression;
  for (Law& law : laws_of(Quantity::winner)) {
    if (law.expression.empty() && !own.empty())
      law.expression = bracketed(own) + (quantity_ == Quantity::score ? " < 0" : " == 0");
    // With no other values than 0 and 1, the winner says the value too.
    const bool says_value =
        quantity_ == Quantity::value && !law.expression.empty() && std::ranges::max(cells_) <= 1;
    for (Law& other : patterns.laws) {
      if (says_value && other.subject == quantity_ && other.expression.empty())
        other.expression = fmt::format("0 if {} else 1", as_condition(law.expression));
    }
    patterns.laws.push_back(std::move(law));
  }
  return patterns;
}

std::vector<Law> GrowingTable::fit_features(const Patterns& known) {
  std::vector<Law> laws;
  const std::size_t side = side_with_positions();
  for (const Quantity subject : {Quantity::winner, quantity_}) {
    if (known.has_law(subject) || std::ranges::count(laws, subject, &Law::subject) > 0) continue;
    limit_met_by([&] {
      const Budget::Deadline deadline(budget_, 0.4 * budget_.seconds_left());
      const Codes cells = corner(cells_, side, subject);
      const Sample sample{subject, game_->notation->vocabulary.coordinates, side, cells, budget_};
      const auto [entry, is_new] = feature_expressions_.try_emplace(subject);
      if (is_new) entry->second = fit_expression(sample, numbers_in_rules(*game_));
      if (std::optional<Law> law = feature_law_of(sample, entry->second)) laws.push_back(std::move(*law));
    });
  }
  return laws;
}

/// A law of a table whose gaps are filled in holds for the rest of it. Of a few fillings, the one with the
/// shortest law counts.
std::vector<Law> GrowingTable::fit_around_gaps(Quantity subject) const {
  const std::size_t side = side_with_positions();
  const Codes cells = corner(cells_, side, subject);
  std::vector<Law> best;
  const auto try_filling = [&](auto filling) {
    Codes filled(cells, &budget_);
    for (std::size_t i = 0; i < filled.size(); ++i) {
      if (filled[i] == Cell::kGap) filled[i] = filling(i);
      if (filled[i] == Cell::kGap) filled[i] = subject == Quantity::winner ? kMoverWins : 0;
    }
    std::vector<Law> laws =
        fit_laws({subject, game_->notation->vocabulary.coordinates, side, filled, budget_});
    const auto length = [](const std::vector<Law>& some) {
      return some.empty() ? SIZE_MAX : some[0].expression.empty() ? SIZE_MAX - 1 : some[0].expression.size();
    };
    if (length(laws) < length(best)) best = std::move(laws);
  };
  try_filling([](std::size_t /*cell*/) { return Cell::kGap; });
  if (axes() == 2) try_filling([&](std::size_t i) { return cells[i % side * side + i / side]; });
  if (game_->cell_at) return best;
  try {
    const Budget::Deadline deadline(budget_, 2 * last_seconds_ + 0.2);
    Table as_if(game_, {.to = static_cast<std::int64_t>(side_) - 1, .misere = misere_, .fills_gaps = true},
                budget_);
    const Codes all = corner(as_if.codes(), side, subject);
    if (as_if.quantity() == quantity_) try_filling([&](std::size_t i) { return all[i]; });
  } catch (const LimitError&) {  // NOLINT(bugprone-empty-catch): the other fillings remain
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): rules need make no sense in a gap
  }
  return best;
}

GrowingTable::Codes GrowingTable::corner(const Codes& cells, std::size_t side, Quantity subject) const {
  Codes part(&budget_);
  part.reserve(axes() == 1 ? side : side * side);
  for (std::size_t row = 0; row < (axes() == 1 ? 1 : side); ++row) {
    for (const std::int64_t code : std::span(cells).subspan(row * side_, side))
      part.push_back(subject == quantity_ ? code : winner_code({quantity_, code}));
  }
  return part;
}

/// A law must predict real positions, so the table is cut to where they end.
std::size_t GrowingTable::side_with_positions() const {
  std::size_t side = 0;
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    if (cells_[i] != Cell::kGap) side = std::max({side, i % side_ + 1, i / side_ + 1});
  }
  return 2 * side > side_ ? side_ : side;
}

}  // namespace nimber

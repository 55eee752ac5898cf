// The test of a user's formula against a table.
#include "language/compiler.hpp"
#include "language/interpreter.hpp"
#include "solver/growing_table.hpp"

namespace nimber {
namespace {

std::optional<Trial::Counterexample> miss_at(WordSpan at, Cell cell, Interpreter& formula, Quantity subject) {
  if (cell.is_gap()) return std::nullopt;
  std::int64_t expected = cell.code;
  std::int64_t got = formula.value_at(at, *formula.program().formulas[0]).number;
  if (subject == Quantity::winner) {
    expected = cell.is_losing() ? 1 : 0;
    got = got != 0 ? 1 : 0;
  }
  return got == expected ? std::nullopt
                         : std::optional(Trial::Counterexample{{at.begin(), at.end()}, expected, got});
}

std::optional<Trial::Counterexample> first_counterexample(Interpreter& formula, Quantity subject,
                                                          const GrowingTable& table, Budget& budget) {
  std::vector<std::int64_t> at(table.axes());
  for (std::size_t i = 0; i < table.cells().size(); ++i) {
    budget.spend();
    for (std::size_t axis = at.size(), rest = i; axis-- > 0; rest /= table.side())
      at[axis] = static_cast<std::int64_t>(rest % table.side());
    if (auto miss = miss_at(at, {table.quantity(), table.cells()[i]}, formula, subject)) return miss;
  }
  return std::nullopt;
}

void settle_subject(Trial& trial, Quantity of_table) {
  if (trial.subject == Quantity::winner) return;
  if (of_table == Quantity::winner)
    throw InputError("this table has winners but no values, so only --try-losing applies");
  trial.subject = of_table;
}

/// The length of the lists and the largest number grow together, one at a time.
void try_on_lists(Trial& trial, Interpreter& formula, bool misere, Budget& budget) {
  constexpr std::size_t kLargestSize = 64;
  constexpr double kSeconds = 2;
  const auto try_size = [&](std::size_t size) {
    Table table(trial.game, {0, static_cast<std::int64_t>(size), misere, size}, budget);
    settle_subject(trial, table.quantity());
    try {
      table.each_row([&](StateView state, Cell cell) {
        if (auto miss = miss_at(words_in(state), cell, formula, trial.subject)) throw std::move(*miss);
      });
      trial.checked_to = size;
    } catch (Trial::Counterexample& miss) {
      trial.counterexample = std::move(miss);
    }
  };
  try_size(1);
  limit_met_by([&] {
    const Budget::Deadline deadline(budget, kSeconds);
    while (!trial.counterexample && trial.checked_to < kLargestSize) try_size(trial.checked_to + 1);
  });
}

}  // namespace

std::optional<Formula> read_formula(const std::optional<std::string>& value,
                                    const std::optional<std::string>& losing) {
  if (value && losing) throw InputError("try one formula at a time: for the value, or for a loss");
  if (value) return Formula{rule_text(*value, "--try-value", RuleSource::Form::formula), Quantity::value};
  if (losing) return Formula{rule_text(*losing, "--try-losing", RuleSource::Form::formula), Quantity::winner};
  return std::nullopt;
}

Trial try_formula(const GamePointer& game, const Formula& formula, bool misere, Budget& budget) {
  Interpreter program(compile_formula(formula.source, game->notation->vocabulary, budget), budget);
  Trial trial{game, formula.subject};
  if (game->notation->has_lists()) {
    try_on_lists(trial, program, misere, budget);
    return trial;
  }
  GrowingTable table(game, misere, budget);
  while (table.last_seconds() < 1 && table.grow(kLargestSample)) {
    settle_subject(trial, table.quantity());
    try {
      trial.counterexample = first_counterexample(program, trial.subject, table, budget);
    } catch (const LimitError&) {
      // A slow formula has still passed on the table before this one.
      if (trial.checked_to == 0 || budget.seconds_left() > 0) throw;
      break;
    }
    if (trial.counterexample) break;
    trial.checked_to = table.side() - 1;
  }
  return trial;
}

}  // namespace nimber

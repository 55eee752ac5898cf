// The test of a user's formula against a table. A trial that ends early lets a false formula pass, so a slow
// machine takes longer over it, for as long as the time limit allows.
#include <set>

#include "games/user/rule_game.hpp"
#include "language/compiler.hpp"
#include "language/interpreter.hpp"
#include "solver/growing_table.hpp"
#include "solver/proofs/proved_trial.hpp"
#include "solver/survey/survey.hpp"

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
    throw InputError(tr("this table has winners but no values, so only {} applies", control("--try-losing")));
  trial.subject = of_table;
}

/// All lists with lengths and numbers up to that size.
void try_size(std::size_t size, Trial& trial, Interpreter& formula, bool misere, Budget& budget) {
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
}

/// The length of the lists and the largest number grow together, one at a time.
void try_on_lists(Trial& trial, Interpreter& formula, bool misere, Budget& budget) {
  constexpr std::size_t kLargestSize = 64;
  constexpr std::uint64_t kSteps = 60'000'000;
  try_size(1, trial, formula, misere, budget);
  limit_met_by([&] {
    const Budget::Deadline leave_time_to_survey(budget, budget.seconds_left() / 4);
    budget.finishes_within(kSteps, [&] {
      while (!trial.counterexample && trial.checked_to < kLargestSize)
        try_size(trial.checked_to + 1, trial, formula, misere, budget);
    });
  });
}

/// Gives the smallest counterexample of the first round that has one.
void try_on_survey(Trial& trial, Interpreter& formula, const Population& population, bool misere,
                   Budget& budget) {
  Survey survey(population, trial.subject, misere, budget);
  const auto try_round = [&](std::uint64_t steps) {
    const std::size_t known = survey.examples().size();
    survey.grow(steps);
    std::vector<Example> fresh(survey.examples().begin() + static_cast<std::ptrdiff_t>(known),
                               survey.examples().end());
    std::ranges::stable_sort(fresh, {}, [&](const Example& one) {
      const Extent extent = population.extent_of(one.point);
      return extent.length + extent.item;
    });
    for (const auto& [point, answer] : fresh) {
      const Cell cell =
          trial.subject == Quantity::winner ? Cell::of(first_if(answer == 0)) : Cell{trial.subject, answer};
      if ((trial.counterexample = miss_at(point, cell, formula, trial.subject))) return;
    }
    trial.surveyed = survey.in_words();
    trial.checked_to = static_cast<std::size_t>(survey.extent().item);
  };
  try_round(500'000);
  limit_met_by([&] {
    const Budget::Deadline deadline(budget, budget.seconds_left() / 2);
    for (std::uint64_t steps = 2'000'000; steps < 200'000'000 && !trial.counterexample; steps *= 4)
      try_round(steps);
  });
}

/// A formula that is proved needs only a glance at the table, as a second opinion.
void try_on_table(Trial& trial, Interpreter& formula, bool misere, Budget& budget) {
  const std::size_t most_cells = trial.proved_as ? 1 << 12 : kLargestSample;
  GrowingTable table(trial.game, misere, budget);
  while (table.took_less_than(trial.proved_as ? 0.02 : 1) && table.grow(most_cells)) {
    settle_subject(trial, table.quantity());
    try {
      trial.counterexample = first_counterexample(formula, trial.subject, table, budget);
    } catch (const LimitError&) {
      // A slow formula has still passed on the table before this one.
      if (trial.checked_to == 0 || budget.seconds_left() > 0) throw;
      break;
    }
    if (trial.counterexample) break;
    trial.checked_to = table.side() - 1;
  }
}

/// Nearby values of a parameter that the formula reads, the larger ones first.
Words other_values(const RuleParameter& parameter, const Game& game, const Formula& formula, Budget& budget) {
  constexpr Word kNearby = 8;
  if (parameter.is_set || !parameter.is_in_rules || parameter.node->type != Type::number) return {};
  Vocabulary names = game.notation->vocabulary;
  if (names.constants.erase(parameter.name) == 0) return {};
  names.coordinates.push_back(parameter.name);
  names.kinds.push_back(FieldKind::number);
  const ProgramPointer open = compile_formula(formula.source, names, budget);
  if (!open->coordinates_read(open->formulas).back()) return {};
  const Word own = parameter.node->value;
  Words values;
  for (Word step = 1; step <= kNearby && own <= INT64_MAX - step; ++step) values.push_back(own + step);
  for (Word step = 1; step <= kNearby && own > step; ++step) values.push_back(own - step);
  return values;
}

/// On small positions only. Empty if the rules or the formula make no sense for this value.
std::optional<Trial> glance_with(const std::string& name, Word value, const Trial& usual,
                                 const Formula& formula, bool misere, Budget& budget) try {
  constexpr std::uint64_t kSteps = 1'000'000;
  Trial trial{with_parameters(*usual.game, {{name, Words{value}}}, budget), usual.subject};
  Interpreter program(compile_formula(formula.source, trial.variables, budget), budget);
  const bool has_lists = trial.game->notation->has_lists();
  const auto try_tables = [&] {
    GrowingTable table(trial.game, misere, budget);
    for (std::size_t size = 1; !trial.counterexample && (has_lists ? size <= 4 : table.grow(1 << 10));
         ++size) {
      if (has_lists) {
        try_size(size, trial, program, misere, budget);
        continue;
      }
      settle_subject(trial, table.quantity());
      trial.counterexample = first_counterexample(program, trial.subject, table, budget);
      trial.checked_to = table.side() - 1;
    }
  };
  limit_met_by([&] { budget.finishes_within(kSteps, try_tables); });
  return trial.checked_to > 0 || trial.counterexample ? std::optional(trial) : std::nullopt;
} catch (const InputError&) {
  return std::nullopt;
}

/// A formula that names a parameter is meant for its other values too, unless the user has set it.
void try_other_parameters(Trial& trial, const Formula& formula, bool misere, const ParameterTest& allows,
                          Budget& budget) {
  const ProgramPointer program = trial.game->program;
  for (const RuleParameter& parameter : program->parameters) {
    std::set<Word> fitting;
    for (const Word value : other_values(parameter, *trial.game, formula, budget)) {
      if (allows && !allows(parameter.name, value)) continue;
      std::optional<Trial> other = glance_with(parameter.name, value, trial, formula, misere, budget);
      if (other) fitting.insert(value);
      if (!other || !other->counterexample) continue;
      other->changed_parameter = parameter.name;
      return void(trial = std::move(*other));
    }
    if (!fitting.empty())
      trial.also_fits.push_back(fmt::format("{} = {}", parameter.name, fmt::join(fitting, ", ")));
  }
}

}  // namespace

std::optional<Formula> read_formula(const std::optional<std::string>& value,
                                    const std::optional<std::string>& losing) {
  if (value && losing) throw InputError(tr("try one formula at a time: for the value, or for a loss"));
  if (value)
    return Formula{rule_text(*value, std::string(control("--try-value")), RuleSource::Form::formula),
                   Quantity::value};
  if (losing)
    return Formula{rule_text(*losing, std::string(control("--try-losing")), RuleSource::Form::formula),
                   Quantity::winner};
  return std::nullopt;
}

Trial try_on_population(const Population& population, const Formula& formula, bool misere, Budget& budget) {
  Interpreter program(compile_formula(formula.source, population.variables, budget), budget);
  Trial trial{population.game, formula.subject};
  trial.variables = population.variables;
  trial.for_all = population.variables.coordinates;
  settle_subject(trial, misere ? Quantity::winner : population.game->traits().quantity);
  try_on_survey(trial, program, population, misere, budget);
  return trial;
}

Trial try_formula(const GamePointer& game, const Formula& formula, bool misere, Budget& budget,
                  const ParameterTest& allows) {
  Interpreter program(compile_formula(formula.source, game->notation->vocabulary, budget), budget);
  Trial trial{game, formula.subject};
  settle_subject(trial, misere ? Quantity::winner : game->traits().quantity);
  decide_formula(formula, misere, trial, budget);
  // The table has the first counterexample, if it has any.
  std::optional<Trial::Counterexample> far = std::exchange(trial.counterexample, std::nullopt);
  if (!game->notation->has_lists()) {
    try_on_table(trial, program, misere, budget);
  } else if (!trial.proved_as) {
    try_on_lists(trial, program, misere, budget);
    // All small positions are short, and a formula may fail only on long ones.
    Trial beyond = trial;
    if (!trial.counterexample && !far) {
      // The survey steers by steps, so it would go another way for each place at which the table ended.
      if (game->search) game->search->forget();
      limit_met_by([&] { try_on_survey(beyond, program, populations_of(game, budget)[0], misere, budget); });
    }
    trial.counterexample = beyond.counterexample;
  }
  if (!trial.counterexample) trial.counterexample = std::move(far);
  const Budget::Overtime overtime(budget, Budget::Overtime::kToFinish);
  if (!trial.counterexample && game->program)
    limit_met_by([&] { try_other_parameters(trial, formula, misere, allows, budget); });
  return trial;
}

}  // namespace nimber

#include "solver/laws/trial.hpp"

#include <set>

#include "games/user/rule_game.hpp"
#include "language/front/compiler.hpp"
#include "language/run/interpreter.hpp"
#include "laws/proof/statement.hpp"
#include "methods/proofs/period_set.hpp"
#include "methods/proofs/provers.hpp"
#include "methods/proofs/windows.hpp"
#include "planner/tuning.hpp"
#include "solver/laws/growing_table.hpp"
#include "solver/laws/induced_trial.hpp"
#include "solver/laws/period_laws.hpp"
#include "solver/periods.hpp"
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
  Table table(trial.domain, {0, static_cast<std::int64_t>(size), misere, size}, budget);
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
          trial.subject == Quantity::winner ? Cell::of(first_if(answer != 1)) : Cell{trial.subject, answer};
      if ((trial.counterexample = miss_at(point, cell, formula, trial.subject))) return;
    }
    trial.surveyed = survey.in_words();
    trial.checked_to = static_cast<std::size_t>(survey.extent().item);
  };
  try_round(tuning::kFirstSurveyRound);
  limit_met_by([&] {
    for (Steps steps = 4 * tuning::kFirstSurveyRound;
         steps <= tuning::kLastTrialRound && !trial.counterexample && !trial.proof; steps *= 4)
      try_round(steps);
  });
}

/// Proofs decide the formula for all positions, and small positions give the first counterexample.
class FormulaTest {
 public:
  FormulaTest(Trial& trial, const UserFormula& formula, bool misere, Budget& budget)
      : trial_(trial),
        misere_(misere),
        budget_(budget),
        program_(compile_formula(formula.source, trial.variables, budget)),
        interpreter_(program_, budget),
        table_(trial.domain, misere, budget) {}

  void run() {
    Portfolio portfolio(budget_);
    const Game* game = trial_.subject == Quantity::score ? nullptr : trial_.domain.whole_game();
    Effort for_proof = tuning::for_proof({}, budget_);
    for_proof.most /= 2;
    const auto is_open = [this] { return !trial_.proof && !far_ && !is_undecidable_; };
    const bool has_rules =
        game != nullptr && (game->program || (game->definition && game->definition->cells.empty()));
    if (game != nullptr && (may_have_period(*game, misere_) || may_have_window(*game)))
      portfolio.add({{.most = tuning::kPeriodForTable},
                     [this] { return decide([this] { decide_by_period(); }); },
                     is_open});
    if (has_rules) {
      portfolio.add({for_proof, [this] { return decide([this] { decide_by_rules(); }); }, is_open});
      // The test of a false formula can blow up, where the true law would show its mistake at once.
      for_proof.delay = tuning::kBeforeTrueLaw;
      portfolio.add({for_proof, [this] { return prove_true_law(), true; }, is_open});
    }
    const bool has_lists = trial_.domain.notation().has_lists();
    const Method& small = portfolio.add({{.delay = tuning::kFirstGuess,
                                          .most = has_lists ? tuning::kTrialOfLists : kNoEnd,
                                          .as_extra = has_lists ? 0 : kNoEnd,
                                          .has_stages = true},
                                         [&] { return has_lists ? try_next_size() : try_next_table(); }});
    portfolio.run([this] {
      return trial_.counterexample ? Wanted::nothing : trial_.proof ? Wanted::extras : Wanted::answer;
    });

    if (trial_.checked_to == 0 && !trial_.counterexample && !trial_.proof && !far_)
      throw LimitError(
          small.limit.value_or(portfolio.limit().value_or(tr("the formula is too slow to try"))));
    if (has_rules && !trial_.proof && trial_.unproved.empty() && !is_undecidable_)
      trial_.unproved = tr("its automata outgrew the time or the memory that they had");
    if (has_lists && !trial_.counterexample && !trial_.proof && !far_) try_long_lists();
    if (!trial_.counterexample) trial_.counterexample = std::move(far_);
  }

 private:
  [[nodiscard]] automata::Topic topic() const { return {trial_.subject, misere_}; }

  bool decide(absl::FunctionRef<void()> work) try {
    work();
    return true;
  } catch (const automata::Unprovable& error) {
    trial_.unproved = error.what();
    return is_undecidable_ = true;
  }

  void decide_by_period() {
    const std::optional<Law> law = period_law(trial_.domain.game, trial_.subject, misere_, budget_);
    if (!law) return;
    const automata::Topic own{trial_.subject};
    const automata::Layout layout(trial_.variables);
    automata::Arithmetic binary(automata::Numeration::binary(), budget_);
    const automata::Automaton truth = period_set(*law, trial_.variables, binary);
    const automata::FormulaClaim claim = automata::claim_of(program_, own.is_value(), layout, budget_);
    automata::rule_out(claim.hazards, binary.everything(layout.tracks()), layout, binary);
    const automata::Automaton said =
        automata::Arithmetic::both(binary.of(claim.claim), binary.everything(truth.tracks()));
    if (const std::optional<automata::Refutation> wrong =
            automata::difference_from(truth, said, own, binary)) {
      far_ = {wrong->point, wrong->truth, wrong->said};
    } else {
      trial_.proof = {.theorem = law->evidence.theorem, .window = law->evidence.window};
    }
  }

  void decide_by_rules() {
    const auto [prover, why_not] = provable(*trial_.domain.game, budget_);
    if (trial_.unproved.empty()) trial_.unproved = why_not;
    if (prover == nullptr) return;
    if (const std::optional<automata::Refutation> wrong = prover->test(program_, topic())) {
      const State state = prover->layout.state_at(wrong->point);
      far_ = {{state.begin(), state.end()}, wrong->truth, wrong->said};
    } else {
      automata::mark_proved(trial_.proof.emplace(), *prover->known(topic()));
    }
  }

  void prove_true_law() {
    if (automata::Prover* prover = provable(*trial_.domain.game, budget_).prover) prover->prove(topic());
  }

  /// A formula that is proved needs only a glance at the table, as a second opinion.
  bool try_next_table() {
    constexpr std::size_t kCellsInGlance = 1 << 12;
    if (table_.last_steps() >= (trial_.proof ? tuning::kGlanceBesideProof : tuning::kTrialTable) ||
        !table_.grow(trial_.proof ? kCellsInGlance : tuning::kLargestFittedTable))
      return true;
    settle_subject(trial_, table_.quantity());
    // A slow formula has still passed on the table before this one.
    const auto compare = [&] {
      trial_.counterexample = first_counterexample(interpreter_, trial_.subject, table_, budget_);
    };
    if (!budget_.finishes_within(trial_.checked_to == 0 ? kNoEnd : tuning::kTrialOfFormula, compare))
      return true;
    if (!trial_.counterexample) trial_.checked_to = table_.side() - 1;
    return false;
  }

  /// The length of the lists and the largest number grow together, one at a time.
  bool try_next_size() {
    constexpr std::size_t kLargestSize = 64;
    try_size(trial_.checked_to + 1, trial_, interpreter_, misere_, budget_);
    return trial_.checked_to == kLargestSize;
  }

  /// All small positions are short, and a formula may fail only on long ones.
  void try_long_lists() {
    Trial beyond = trial_;
    limit_met_by([&] {
      try_on_survey(beyond, interpreter_, populations_of(trial_.domain, budget_)[0], misere_, budget_);
    });
    trial_.counterexample = beyond.counterexample;
  }

  Trial& trial_;
  bool misere_;
  Budget& budget_;
  ProgramPointer program_;
  Interpreter interpreter_;
  GrowingTable table_;
  /// From a proof. A table may have a smaller one.
  std::optional<Trial::Counterexample> far_;
  bool is_undecidable_ = false;
};

/// Whether the formula reads it, and so is meant for its other values too.
bool is_left_open(const RuleParameter& parameter, const Game& game, const UserFormula& formula,
                  Budget& budget) {
  if (parameter.is_set || !parameter.is_in_rules || parameter.node->type != Type::number) return false;
  Vocabulary names = game.notation->vocabulary;
  if (!names.constants.contains(parameter.name)) return false;
  names.add_parameter(parameter.name);
  const ProgramPointer open = compile_formula(formula.source, names, budget);
  return open->coordinates_read(open->formulas).back();
}

/// Nearby values of such a parameter, the larger ones first.
Words other_values(const RuleParameter& parameter, const Game& game, const UserFormula& formula,
                   Budget& budget) {
  constexpr Word kNearby = 8;
  if (!is_left_open(parameter, game, formula, budget)) return {};
  const Word own = parameter.node->value;
  Words values;
  for (Word step = 1; step <= kNearby && own <= INT64_MAX - step; ++step) values.push_back(own + step);
  for (Word step = 1; step <= kNearby && own > step; ++step) values.push_back(own - step);
  return values;
}

/// On small positions only. Empty if the rules or the formula make no sense for this value.
std::optional<Trial> glance_with(const std::string& name, Word value, const Trial& usual,
                                 const UserFormula& formula, bool misere, Budget& budget) try {
  Trial trial{with_parameters(*usual.domain.game, {{name, Words{value}}}, budget), usual.subject};
  Interpreter program(compile_formula(formula.source, trial.variables, budget), budget);
  const bool has_lists = trial.domain.notation().has_lists();
  const auto try_tables = [&] {
    GrowingTable table(trial.domain, misere, budget);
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
  limit_met_by([&] { budget.finishes_within(tuning::kTrialOfParameter, try_tables); });
  return trial.checked_to > 0 || trial.counterexample ? std::optional(trial) : std::nullopt;
} catch (const RuleError&) {
  return std::nullopt;
}

/// A formula that names a parameter is meant for its other values too, unless the user has set it.
void try_other_parameters(Trial& trial, const UserFormula& formula, bool misere, const ParameterTest& allows,
                          Budget& budget) {
  const ProgramPointer program = trial.domain.game->program;
  for (const RuleParameter& parameter : program->parameters) {
    std::set<Word> fitting;
    for (const Word value : other_values(parameter, *trial.domain.game, formula, budget)) {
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

std::string range_text(const Domain& domain, std::size_t checked_to, const std::string& surveyed) {
  if (!surveyed.empty()) return surveyed;
  const Vocabulary& names = domain.vocabulary();
  const std::string range =
      !domain.notation().has_lists() ? tr("{} from 0 to {}", fmt::join(names.coordinates, ", "), checked_to)
      : std::ranges::all_of(names.kinds, is_text) ? tr("all lengths up to {}", checked_to)
                                                  : tr("all lengths and numbers up to {}", checked_to);
  return domain.traits().has_gaps ? tr("{}, where the position exists", range) : range;
}

std::optional<UserFormula> read_formula(const std::optional<std::string>& value,
                                        const std::optional<std::string>& losing, std::string_view prefix) {
  if (value && losing) throw InputError(tr("try one formula at a time: for the value, or for a loss"));
  if (!value && !losing) return std::nullopt;
  const std::string flag = fmt::format("{}{}", prefix, value ? "value" : "losing");
  return UserFormula{
      rule_text(value ? *value : *losing, std::string(control(flag)), RuleSource::Form::formula),
      value ? Quantity::value : Quantity::winner};
}

Trial try_on_population(const Population& population, const UserFormula& formula, bool misere, Budget& budget,
                        const std::optional<LawSetting>& of_starts) {
  Interpreter program(compile_formula(formula.source, population.variables, budget), budget);
  Trial trial{population.domain, formula.subject};
  trial.variables = population.variables;
  settle_subject(trial, misere ? Quantity::winner : population.domain.traits().quantity);
  if (of_starts) try_by_induction(trial, formula, *of_starts, nullptr, budget);
  trial.for_all = population.variables.coordinates;
  try_on_survey(trial, program, population, misere, budget);
  return trial;
}

/// Induction goes first for lists, where automata can do little. Else it is for what they leave: the other
/// values of the parameters, or rules that are not linear.
Trial try_formula(const Domain& domain, const UserFormula& formula, bool misere, Budget& budget,
                  const ParameterTest& allows, const std::optional<LawSetting>& of_parts) {
  Trial trial{domain, formula.subject};
  FormulaTest test(trial, formula, misere, budget);
  settle_subject(trial, misere ? Quantity::winner : domain.traits().quantity);
  const Game& game = *domain.game;
  if (domain.line || !game.program) return test.run(), trial;

  std::vector<std::string> open;
  for (const RuleParameter& parameter : game.program->parameters) {
    if (is_left_open(parameter, game, formula, budget)) open.push_back(parameter.name);
  }
  const auto induce = [&](const LawSetting& setting) {
    const ParameterTest any = [](const std::string& /*name*/, Word /*value*/) { return true; };
    if (!game.traits().is_partizan && !trial.counterexample)
      try_by_induction(trial, formula, setting, allows ? allows : any, budget);
  };
  const bool is_first = game.notation->has_lists() && provable(game, budget).prover == nullptr;
  if (is_first) induce(setting_for(domain.game, misere));
  // The small positions have a smaller counterexample, if they have one.
  std::optional<Trial::Counterexample> far = std::exchange(trial.counterexample, std::nullopt);
  test.run();
  if (!trial.counterexample) trial.counterexample = std::move(far);
  if (!is_first && !trial.proof) induce(setting_for(domain.game, misere));

  const Budget::Overtime overtime(budget, Budget::Overtime::kToFinish);
  if (!trial.counterexample)
    limit_met_by([&] { try_other_parameters(trial, formula, misere, allows, budget); });
  if (of_parts || !open.empty()) induce(of_parts ? *of_parts : setting_for(domain.game, misere, open));
  if (!trial.for_all.empty()) trial.also_fits.clear();
  return trial;
}

}  // namespace nimber

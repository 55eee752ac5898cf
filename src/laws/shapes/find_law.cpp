#include "core/dice.hpp"
#include "laws/fitters.hpp"
#include "laws/shapes/shapes.hpp"
#include "planner/tuning.hpp"

namespace nimber {
namespace {

using namespace shapes;

/// The simplest first.
constexpr std::array kShapes{by_length,    by_threshold, by_fold,      by_subtrees,
                             by_recursion, by_strategy,  by_stretches, by_lookahead};

Fit fit_target(const Target& target, FitRemains& remains) {
  constexpr std::size_t kShortFormula = 90;
  if (target.examples.empty()) return {};
  Fit plain{tidied(fit_formula(target.task, target.examples, target.effort, target.budget, &remains),
                   target.task.variables),
            "features"};
  const std::size_t size = plain.formula ? plain.formula.text().size() : SIZE_MAX;
  // A long formula may have a shorter shape, but that is worth only a glance.
  const Steps last_step =
      target.budget.steps() + (plain.formula ? tuning::kShapesBesideFormula : 2 * tuning::kShapeOfLaw);
  for (const auto fit : kShapes) {
    if (size <= kShortFormula || target.effort == 0 || target.budget.steps() >= last_step) break;
    Fit found;
    target.budget.finishes_within(std::min(tuning::kShapeOfLaw, last_step - target.budget.steps()),
                                  [&] { found = fit(target); });
    if (found.formula && found.formula.text().size() < size) return found;
  }
  return plain;
}

/// The examples but those with the answer `left_out`, with 1 for the answer `marked` and else 0.
std::vector<Example> marking(std::span<const Example> examples, Word marked, Word left_out = -1) {
  std::vector<Example> some;
  for (const auto& [point, answer] : examples) {
    if (answer != left_out) some.push_back({point, answer == marked ? 1 : 0});
  }
  return some;
}

std::string glossary_for(const std::string& text) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 3> kGlossary{
      {{"leading(", translatable(" leading(a, v) counts the items v at the start.")},
       {"runs(", translatable(" runs(a) has the length of each run of equal items.")},
       {"differences(",
        translatable(" differences(a) has the first item, and then each less the one before.")}}};
  std::string meanings;
  for (const auto& [call, meaning] : kGlossary) {
    if (text.find(call) != std::string::npos) meanings += translated(meaning);
  }
  return meanings;
}

Law law_of(const Fit& fit, Quantity subject, const Formula& formula, const Formula& draws = {}) {
  const std::string sentence =
      fit.text.empty() ? tr("{} follows from a short formula.", subject_words(subject)) : fit.text;
  return {.kind = fit.kind,
          .subject = subject,
          .text = sentence + glossary_for(formula.text() + draws.text()),
          .formula = formula,
          .draws = draws,
          .is_synthesised = true};
}

/// A law with draws has two formulas. The second needs to be right only where the first is false.
class LawFinder {
 public:
  LawFinder(const Puzzle& puzzle, std::span<const Example> examples, int effort, Budget& budget)
      : puzzle_(puzzle), task_(puzzle.task), examples_(examples), effort_(effort), budget_(budget) {}

  LawFound find() {
    const bool has_draws = task_.subject == Quantity::winner &&
                           std::ranges::count(examples_, kAnswerOfDraw, &Example::answer) > 0;
    if (const Fit draws = has_draws ? fit(kAnswerOfDraw) : Fit(); draws.formula) {
      const Fit losses = fit(1, kAnswerOfDraw, draws.formula);
      if (losses.formula)
        found_.law = law_of(losses.text.empty() ? draws : losses, task_.subject,
                            without(draws.formula, losses.formula, 1), draws.formula);
      found_.parts = {
          {.kind = draws.kind, .subject = task_.subject, .formula = 0, .draws = 1, .where = draws.formula}};
      return std::move(found_);
    }
    const Fit whole = fit(1);
    if (whole.formula && !has_draws) found_.law = law_of(whole, task_.subject, whole.formula);
    const std::vector<PartOfFormula> parts =
        whole.formula ? std::vector<PartOfFormula>{{whole.formula, 1}} : remains_.parts;
    if (const Fit draws =
            whole.formula && has_draws && !whole.formula.is(0) ? fit(kAnswerOfDraw, 1, whole.formula) : Fit();
        draws.formula)
      found_.law = law_of(whole.text.empty() ? draws : whole, task_.subject, whole.formula,
                          without(whole.formula, draws.formula, kAnswerOfDraw));
    for (const auto& [where, formula] : parts) {
      // With draws, only a loss says what the outcome is.
      if (found_.law || where.is(0) || (has_draws && !formula.is(1))) continue;
      const Formula condition = tidied(where, task_.variables);
      found_.parts.push_back({.kind = "features",
                              .subject = task_.subject,
                              .formula = tidied(formula, beside(condition)),
                              .where = condition});
    }
    return std::move(found_);
  }

 private:
  Fit fit(Word marked, Word left_out = -1, const Formula& other = {}) {
    Task own = task_;
    own.variables = beside(other);
    std::vector<Example> mixed = task_.subject == Quantity::winner
                                     ? marking(examples_, marked, left_out)
                                     : std::vector(examples_.begin(), examples_.end());
    Dice(1).shuffle(mixed);
    Fit result = fit_target({puzzle_, own, std::move(mixed), marked, effort_, budget_}, remains_);
    std::ranges::move(remains_.hard_points, std::back_inserter(found_.hard_points));
    return result;
  }

  /// Two formulas of one law must not give one name to different things.
  [[nodiscard]] Vocabulary beside(const Formula& formula) const {
    Vocabulary taken = task_.variables;
    const std::size_t start = std::string_view("let ").size();
    for (const std::string& line : formula.definitions())
      taken.constants[line.substr(start, line.find_first_of(" (", start) - start)];
    return taken;
  }

  /// The second formula, made false where the first is true.
  Formula without(const Formula& first, const Formula& second, Word marked) {
    return misses_of(second, task_, marking(examples_, marked), budget_, 1).empty()
               ? second
               : tidied(Formula::of("not {} and {}", first, second), task_.variables);
  }

  const Puzzle& puzzle_;
  const Task& task_;
  std::span<const Example> examples_;
  int effort_;
  Budget& budget_;
  FitRemains remains_;
  LawFound found_;
};

}  // namespace

LawFound find_law(const Puzzle& puzzle, std::span<const Example> examples, int effort, Budget& budget) {
  return LawFinder(puzzle, examples, effort, budget).find();
}

Formula answer_formula(const Law& law) {
  if (law.subject != Quantity::winner) return law.formula;
  const Formula decided = Formula::of("1 if {} else 0", law.formula);
  return law.draws ? Formula::of("{} if {} else {}", kAnswerOfDraw, law.draws, decided) : decided;
}

std::vector<const Example*> misses_of(const Law& law, const Vocabulary& variables,
                                      std::span<const Example> examples, Budget& budget) {
  std::vector<const Example*> missed;
  CompiledFormula answer(answer_formula(law).text(), variables, budget);
  CompiledFormula where(law.where ? law.where.text() : "1", variables, budget);
  for (const Example& example : examples) {
    if (missed.size() < kFewMisses && (!law.where || where.number_at(example.point) != 0) &&
        answer.number_at(example.point) != example.answer)
      missed.push_back(&example);
  }
  return missed;
}

}  // namespace nimber

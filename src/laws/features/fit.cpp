#include "laws/features/fit.hpp"

#include "core/dice.hpp"
#include "laws/compiled_formula.hpp"
#include "laws/features/synthesis.hpp"
#include "laws/fitters.hpp"
#include "laws/formula_parts.hpp"

namespace nimber {
namespace {

using namespace synthesis;
using ExampleList = std::vector<const Example*>;

constexpr std::array<Effort, kHighestEffort + 1> kEfforts{
    {{3, 400, 20'000, 1}, {4, 4'000, 300'000, 2}, {6, 16'000, 1'500'000, 3}}};
constexpr std::size_t kFewMisses = 16;

bool is_right(CompiledFormula& formula, Quantity subject, const Example& example) {
  const std::optional<Word> got = formula.number_at(example.point);
  return got && (subject == Quantity::winner ? (*got != 0 ? 1 : 0) : *got) == example.answer;
}

/// Each search sees only some of the examples. Examples that its result gets wrong are added for the next.
class FormulaFitter {
 public:
  FormulaFitter(const LawTerms& terms, int effort, Budget& budget)
      : terms_(terms), effort_(effort), budget_(budget) {}

  /// An empty list has no largest item, and is often a case of its own anyway.
  Formula fit_around_empty_lists(const ExampleList& examples, std::size_t field = 0) {
    const std::vector<FieldKind>& kinds = terms_.variables.kinds;
    if (field == kinds.size()) return fit(examples);
    std::array<ExampleList, 2> parts;
    for (const Example* example : examples)
      parts[fields_of(WordSpan(example->point), kinds)[field].empty() ? 1 : 0].push_back(example);
    if (parts[0].empty() || parts[1].empty()) return fit_around_empty_lists(examples, field + 1);
    Formula usual = fit_around_empty_lists(parts[0], field + 1);
    if (!usual || misses(usual, parts[1]).empty()) return usual;
    const Formula margin = fit_around_empty_lists(parts[1], field + 1);
    const Formula length = Formula::of("len({})", Formula::name(terms_.variables.coordinates[field]));
    if (!margin) return {};
    return chosen(terms_.subject, Formula::of("{} == 0", length), Formula::of("{} > 0", length), margin,
                  usual);
  }

  /// On one number, the first few are often exceptions.
  Formula fit_with_exceptions(const ExampleList& examples) {
    constexpr std::size_t kMostExceptions = 8;
    Word largest = 0;
    for (const Example* example : examples) largest = std::max(largest, example->point[0]);
    Words right(std::min<Word>(64, largest / 8));
    std::array<ExampleList, 2> parts;
    for (const Example* example : examples)
      parts[example->point[0] >= 0 && example->point[0] < std::ssize(right) ? 1 : 0].push_back(example);
    const Formula usual = fit(parts[0]);
    if (!usual) return {};
    Words wrong_at;
    for (const Example* example : parts[1]) right[example->point[0]] = example->answer;
    for (const Example* example : misses(usual, parts[1])) wrong_at.push_back(example->point[0]);
    std::ranges::sort(wrong_at);
    if (wrong_at.size() > kMostExceptions) return fit(examples);
    return with_exceptions(terms_.subject, Formula::name(terms_.variables.coordinates[0]), usual, wrong_at,
                           right);
  }

  ExampleList misses(const Formula& written, const ExampleList& examples) {
    CompiledFormula formula(written.text(), terms_.variables, budget_);
    ExampleList missed;
    for (std::size_t i = 0; i < examples.size() && missed.size() < kFewMisses; ++i) {
      if (!is_right(formula, terms_.subject, *examples[i])) missed.push_back(examples[i]);
    }
    return missed;
  }

 private:
  Formula fit(ExampleList examples) {
    constexpr int kHighestCost = 48;
    constexpr int kShortEnough = 9;
    constexpr int kMostSearches = 6;
    dice_.shuffle(examples);
    ExampleList seen = balanced(examples);
    Candidate best{{}, kHighestCost};
    for (int effort = 0; effort <= effort_ && best.cost > kShortEnough; ++effort) {
      // Once a formula is found, one more level of effort may shorten it.
      const bool is_last = static_cast<bool>(best.formula);
      for (int searches = 0; searches < kMostSearches; ++searches) {
        std::optional<Candidate> found = search(seen, kEfforts[effort], best.cost);
        const ExampleList missed = found ? misses(found->formula, examples) : ExampleList();
        if (found && missed.empty()) best = std::move(*found);
        if (missed.empty()) break;
        seen.insert(seen.begin(), missed.begin(), missed.end());
        while (seen.size() > kExamplesSeen) seen.pop_back();
      }
      if (is_last) break;
    }
    return best.formula;
  }

  /// Picks examples so that, as far as they last, half have the answer 0.
  static ExampleList balanced(const ExampleList& examples) {
    std::array<ExampleList, 2> kinds;
    for (const Example* example : examples) kinds[example->answer == 0 ? 0 : 1].push_back(example);
    ExampleList some;
    for (std::size_t i = 0; some.size() < std::min(kExamplesSeen, examples.size()); ++i) {
      if (i / 2 < kinds[i % 2].size()) some.push_back(kinds[i % 2][i / 2]);
    }
    return some;
  }

  std::optional<Candidate> search(const ExampleList& seen, const Effort& effort, int bound) {
    Column answers;
    for (std::size_t i = 0; i < kExamplesSeen; ++i) {
      const Word answer = seen[i % seen.size()]->answer;
      if (!fits_column(answer)) return std::nullopt;
      answers[i] = static_cast<std::int32_t>(answer);
    }
    const std::pmr::vector<Feature> features = find_features(terms_, seen, effort, budget_);
    TermBank bank(features, terms_.numbers, effort, budget_);
    const std::pmr::vector<Test> tests = find_tests(bank, terms_.numbers, budget_);
    if (terms_.subject != Quantity::winner) bank.reach_for(answers);
    return find_tree(bank, tests, terms_.subject, answers, seen.size(), bound, effort, budget_);
  }

  const LawTerms& terms_;
  int effort_;
  Budget& budget_;
  Dice dice_{1};
};

ExampleList pointers_to(std::span<const Example> examples) {
  ExampleList list;
  for (const Example& example : examples) list.push_back(&example);
  return list;
}

Vocabulary axes_of(const Sample& sample) {
  return {sample.names, {}, std::vector(sample.names.size(), FieldKind::number)};
}

/// Tests the cells whose coordinates are below `side`, except the gaps.
bool all_cells_pass(const Sample& sample, std::size_t side, absl::FunctionRef<bool(const Example&)> passes) {
  Example example{Words(sample.names.size()), 0};
  for (std::size_t row = 0; row < (sample.is_line() ? 1 : side); ++row) {
    for (std::size_t column = 0; column < side; ++column) {
      example.point.front() = static_cast<Word>(row);
      example.point.back() = static_cast<Word>(column);
      example.answer = formula_value_of(sample.subject, sample.at(row, column));
      if (sample.at(row, column) != Cell::kGap && !passes(example)) return false;
    }
  }
  return true;
}

std::string sentence_on(const std::string& expression, Quantity subject) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 3> kGlossary{
      {{"leading(", translatable(" leading(a, v) counts the items v at the start.")},
       {"runs(", translatable(" runs(a) has the length of each run of equal items.")},
       {"differences(",
        translatable(" differences(a) has the first item, and then each less the one before.")}}};
  std::string text = tr("{} follows from a short formula.", subject_words(subject));
  for (const auto& [call, meaning] : kGlossary) {
    if (expression.find(call) != std::string::npos) text += translated(meaning);
  }
  return text;
}

}  // namespace

Formula fit_formula(const LawTerms& terms, std::span<const Example> examples, int effort, Budget& budget) {
  if (examples.empty()) return {};
  FormulaFitter fitter(terms, std::min(effort, kHighestEffort), budget);
  return terms.variables.kinds == std::vector{FieldKind::number}
             ? fitter.fit_with_exceptions(pointers_to(examples))
             : fitter.fit_around_empty_lists(pointers_to(examples));
}

bool fits_all(const Formula& formula, const LawTerms& terms, std::span<const Example> examples,
              Budget& budget) {
  return FormulaFitter(terms, 0, budget).misses(formula, pointers_to(examples)).empty();
}

Law feature_law(const Formula& formula, Quantity subject) {
  return {.kind = "features",
          .subject = subject,
          .text = sentence_on(formula.text(), subject),
          .formula = formula};
}

Formula fit_formula(const Sample& sample, const Words& numbers) {
  constexpr std::size_t kLeastCells = 256;
  if (sample.cells.size() < kLeastCells) return {};
  std::vector<Example> examples;
  all_cells_pass(sample, std::min<std::size_t>(sample.fitted(), sample.is_line() ? 4096 : 64),
                 [&](const Example& example) { return examples.push_back(example), true; });
  return fit_formula({axes_of(sample), sample.subject, sample.names.size(), numbers}, examples,
                     kHighestEffort, sample.budget);
}

std::optional<Law> feature_law_of(const Sample& sample, const Formula& written) {
  if (!written || sample.has_draws()) return std::nullopt;
  CompiledFormula formula(written.text(), axes_of(sample), sample.budget);
  if (!all_cells_pass(sample, sample.side,
                      [&](const Example& example) { return is_right(formula, sample.subject, example); }))
    return std::nullopt;
  Law law = feature_law(written, sample.subject);
  law.evidence.checked_to = sample.side - 1;
  return law;
}

}  // namespace nimber

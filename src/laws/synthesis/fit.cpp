#include "laws/synthesis/fit.hpp"

#include <numeric>
#include "core/dice.hpp"
#include "core/rule_error.hpp"
#include "laws/formula_parts.hpp"
#include "laws/synthesis/cases.hpp"
#include "laws/synthesis/sheet.hpp"

namespace nimber {
namespace {

using namespace synthesis;
using ExampleList = std::vector<const Example*>;

/// By one search.
constexpr std::size_t kExamplesSeen = 256;

/// How far each step of one search goes.
struct SearchEffort {
  std::size_t lists;
  std::size_t terms;
  std::size_t pairs;
  CaseEffort cases;
  /// How often it may be repeated for examples that it got wrong.
  int searches;
};

// Each takes about six times as long as the one before. The last takes about a third of a second.
constexpr std::array<SearchEffort, kHighestEffort + 1> kEfforts{
    {{60, 400, 10'000, {15'000, 2, 16}, 8},
     {500, 4'000, 60'000, {100'000, 3, 30}, 5},
     {2'500, 20'000, 300'000, {400'000, 4, 48}, 3}}};

ExampleList missed_among(const Formula& written, const Task& task, const ExampleList& examples,
                         std::size_t most, Budget& budget) {
  CompiledFormula formula(written.text(), task.variables, budget);
  ExampleList missed;
  for (std::size_t i = 0; i < examples.size() && missed.size() < most; ++i) {
    const std::optional<Word> got = formula.number_at(examples[i]->point);
    if (!got || (task.subject == Quantity::winner ? (*got != 0 ? 1 : 0) : *got) != examples[i]->answer)
      missed.push_back(examples[i]);
  }
  return missed;
}

class FormulaFitter {
 public:
  FormulaFitter(const Task& task, int effort, Budget& budget)
      : task_(task), effort_(effort), budget_(budget), sheet_(task, budget) {
    const std::vector<FieldKind>& kinds = task.variables.kinds;
    // An empty list has no largest item, and is often a case of its own anyway.
    for (std::size_t i = 0; i < kinds.size(); ++i) {
      if (kinds[i] != FieldKind::number) margins_.push_back(Formula::of("len({}) == 0", task.variable(i)));
    }
    std::ranges::copy(task.margins, std::back_inserter(margins_));
  }

  Formula fit_around_margins(const ExampleList& examples, std::size_t next = 0) {
    if (next == margins_.size()) return fit_in_parts(examples);
    const auto [inside, outside] = split_by(margins_[next], examples);
    if (inside.empty() || outside.empty()) return fit_around_margins(examples, next + 1);
    Formula usual = fit_around_margins(outside, next + 1);
    if (!usual || misses(usual, inside).empty()) return usual;
    const Formula margin = fit_around_margins(inside, next + 1);
    return margin
               ? chosen(task_.subject, margins_[next], Formula::of("not {}", margins_[next]), margin, usual)
               : Formula();
  }

  /// On one number, the first few are often exceptions.
  Formula fit_with_exceptions(const ExampleList& examples) {
    constexpr std::size_t kMostExceptions = 8;
    Word largest = 0;
    for (const Example* example : examples) largest = std::max(largest, example->point[0]);
    Words right(std::min<Word>(64, largest / 8));
    std::array<ExampleList, 2> kinds;
    for (const Example* example : examples)
      kinds[example->point[0] >= 0 && example->point[0] < std::ssize(right) ? 1 : 0].push_back(example);
    const Formula usual = fit_in_parts(kinds[0]);
    if (!usual) return {};
    Words wrong_at;
    for (const Example* example : kinds[1]) right[example->point[0]] = example->answer;
    for (const Example* example : misses(usual, kinds[1])) wrong_at.push_back(example->point[0]);
    std::ranges::sort(wrong_at);
    if (wrong_at.size() > kMostExceptions) return fit_in_parts(examples);
    return with_exceptions(task_.subject, task_.variable(0), usual, wrong_at, right);
  }

  std::vector<PartOfFormula> parts;
  std::vector<Words> hard_points;

 private:
  ExampleList misses(const Formula& formula, const ExampleList& examples) {
    return missed_among(formula, task_, examples, kFewMisses, budget_);
  }

  /// Those at which the condition holds, and the others.
  std::pair<ExampleList, ExampleList> split_by(const Formula& written, const ExampleList& examples) {
    std::pair<ExampleList, ExampleList> sides;
    const bool is_faulty = rules_fail_in([&] {
      CompiledFormula condition(written.text(), task_.variables, budget_);
      for (const Example* example : examples)
        (condition.number_at(example->point).value_or(0) != 0 ? sides.first : sides.second)
            .push_back(example);
    });
    return is_faulty ? std::pair(ExampleList(), examples) : sides;
  }

  /// Where no formula fits, a simple case is set aside. The rest then gets terms and examples of its own.
  Formula fit_in_parts(const ExampleList& examples, int cases_aside = 0) {
    std::vector<GuardedAnswer> cases;
    if (Formula whole = fit(examples, cases); whole || cases.empty() || cases_aside >= effort_) return whole;
    const auto& [guard, opposite, answer, cost] = cases[0];
    const auto [inside, outside] = split_by(guard, examples);
    if (!guard || outside.empty() || 16 * inside.size() < examples.size() || !misses(answer, inside).empty())
      return {};
    // If few others have the answer of the case, those are hard too.
    const Word usual = inside[0]->answer;
    if (const auto like = std::ranges::count(outside, usual, &Example::answer);
        8 * like < std::ssize(outside)) {
      for (const Example* example : outside) {
        if (example->answer == usual) hard_points.push_back(example->point);
      }
    }
    const std::size_t first_part = parts.size();
    parts.push_back({guard, answer});
    const Formula rest = fit_in_parts(outside, cases_aside + 1);
    for (PartOfFormula& later : std::span(parts).subspan(first_part + 1))
      later.where = Formula::of("{} and {}", opposite, later.where);
    return rest ? chosen(task_.subject, guard, opposite, answer, rest) : Formula();
  }

  /// `cases` gets those of the last search.
  Formula fit(ExampleList examples, std::vector<GuardedAnswer>& cases) {
    constexpr int kShortEnough = 10;
    mix(examples);
    std::size_t hard = 0;
    for (const Example*& example : examples) {
      if (hard < kExamplesSeen / 2 && task_.hard_points.contains(example->point))
        std::swap(example, examples[hard++]);
    }
    ExampleList seen = balanced(examples);
    Formula best;
    int bound = INT_MAX;
    // A formula of the lowest effort may have a shorter one at the next. The highest is too dear for that.
    for (int level = 0;
         level <= (best ? std::min(effort_, 1) : effort_) && bound > kShortEnough && !seen.empty(); ++level) {
      for (int searches = 0; searches < kEfforts[level].searches; ++searches) {
        cases = search(seen, kEfforts[level], bound);
        if (cases.empty() || cases.back().guard) break;
        Formula whole = cases.back().answer;
        int cost = cases.back().cost;
        for (auto own = cases.rbegin() + 1; own != cases.rend(); cost += own->cost, ++own)
          whole = chosen(task_.subject, own->guard, own->opposite, own->answer, whole);
        const ExampleList missed = misses(whole, examples);
        if (missed.empty()) {
          best = whole;
          bound = cost;
          break;
        }
        for (const Example* example : missed) hard_points.push_back(example->point);
        seen.insert(seen.begin(), missed.begin(), missed.end());
        seen.resize(std::min(seen.size(), kExamplesSeen));
      }
    }
    return best;
  }

  /// Most examples are tiny, and tell little. So the larger one is, the likelier it comes early.
  void mix(ExampleList& examples) {
    const auto size_of = [](const Example* example) {
      return std::accumulate(example->point.begin(), example->point.end(), Word{0}, [](Word bits, Word own) {
        return bits + 1 + std::bit_width<std::uint64_t>(std::abs(own));
      });
    };
    std::multimap<Word, const Example*> by_size;
    for (const Example* example : examples) by_size.emplace(size_of(example), example);
    std::multimap<Word, const Example*> by_lot;
    for (const auto& [size, example] : by_size)
      by_lot.emplace(dice_.below(INT32_MAX) / (std::ssize(by_lot) + std::ssize(examples) / 8 + 1), example);
    budget_.spend(32 * examples.size());
    std::ranges::transform(by_lot, examples.begin(), [](const auto& entry) { return entry.second; });
  }

  /// Picks examples so that, as far as they last, half have the answer 0.
  static ExampleList balanced(const ExampleList& examples) {
    std::array<ExampleList, 2> kinds;
    for (const Example* example : examples) {
      if (fits_column(example->answer)) kinds[example->answer == 0 ? 0 : 1].push_back(example);
    }
    ExampleList some;
    for (std::size_t i = 0; some.size() < std::min(kExamplesSeen, kinds[0].size() + kinds[1].size()); ++i) {
      if (i / 2 < kinds[i % 2].size()) some.push_back(kinds[i % 2][i / 2]);
    }
    return some;
  }

  std::vector<GuardedAnswer> search(const ExampleList& seen, SearchEffort effort, int bound) {
    std::vector<Cell32> answers;
    for (const Example* example : seen) {
      if (!fits_column(example->answer)) return {};
      answers.push_back(static_cast<Cell32>(example->answer));
    }
    if (std::ranges::count(answers, answers[0]) == std::ssize(answers)) return {{{}, {}, answers[0], 1}};
    sheet_.show(seen);
    // Long lists take longer, so fewer are made of them.
    constexpr std::size_t kUsualItems = 4000;
    std::size_t items = 0;
    for (const Example* example : seen) items += example->point.size();
    effort.lists = effort.lists * kUsualItems / std::max(items, kUsualItems);
    constexpr std::size_t kBytesForTerm = 24'000;
    while (effort.terms > 50 && !budget_.has_room(effort.terms, kBytesForTerm))
      effort.terms /= 2, effort.lists /= 2;
    TermBank bank(seen.size(), sheet_.grammar, budget_);
    const std::shared_ptr<void> lists = add_facts_of_lists(sheet_, effort.lists, bank);
    bank.grow(effort.terms, true);
    add_aimed_terms(bank, task_.subject, answers, effort.pairs, budget_);
    effort.cases.bound = std::min(effort.cases.bound, bound);
    return find_cases(bank, task_.subject, answers, effort.cases, budget_);
  }

  const Task& task_;
  int effort_;
  Budget& budget_;
  Sheet sheet_;
  std::vector<Formula> margins_;
  Dice dice_{1};
};

ExampleList pointers_to(std::span<const Example> examples) {
  ExampleList list;
  for (const Example& example : examples) list.push_back(&example);
  return list;
}

}  // namespace

Formula fit_formula(const Task& task, std::span<const Example> examples, int effort, Budget& budget,
                    FitRemains* remains) {
  if (examples.empty()) return {};
  // A cost is easier to read, and to find, than the score that is its negative.
  if (std::ranges::all_of(examples, [](const Example& own) { return own.answer <= 0; }) &&
      std::ranges::any_of(examples, &Example::answer)) {
    std::vector<Example> costs(examples.begin(), examples.end());
    for (Example& own : costs) own.answer = -own.answer;
    return Formula::of("-{}", fit_formula(task, costs, effort, budget));
  }
  FormulaFitter fitter(task, std::min(effort, kHighestEffort), budget);
  Formula formula = task.variables.kinds == std::vector{FieldKind::number}
                        ? fitter.fit_with_exceptions(pointers_to(examples))
                        : fitter.fit_around_margins(pointers_to(examples));
  if (remains != nullptr) *remains = {std::move(fitter.parts), std::move(fitter.hard_points)};
  return formula;
}

std::vector<const Example*> misses_of(const Formula& formula, const Task& task,
                                      std::span<const Example> examples, Budget& budget, std::size_t most) {
  return missed_among(formula, task, pointers_to(examples), most, budget);
}

}  // namespace nimber

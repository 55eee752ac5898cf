#include "solver/survey/timing.hpp"

#include "core/rule_error.hpp"
#include "laws/compiled_formula.hpp"
#include "planner/tuning.hpp"

namespace nimber {

bool is_quick(const Formula& written, const Population& population, Budget& budget) try {
  constexpr Word kLongestTimed = 256;
  constexpr int kDraws = 3;
  const Extent limits = population.limits;
  const Word length = population.has_lists() ? std::min(limits.length, kLongestTimed) : limits.length;
  CompiledFormula formula(written.text(), population.variables, budget);
  Dice dice(4);
  std::array<Steps, 2> steps{1, 1};
  for (int i = 0; i < 2 * kDraws; ++i) {
    std::optional<Specimen> specimen;
    rules_fail_in([&] {
      specimen = population.draw(
          {i % 2 == 0 ? (length + 1) / 2 : length, std::min<Word>(limits.item, INT32_MAX)}, dice);
    });
    if (!specimen) continue;
    const auto has_value = [&] {
      std::optional<Word> value;
      is_in_reach(tuning::kTimingOfLaw, budget, [&] { value = formula.number_at(specimen->point); });
      return value.has_value();
    };
    // The first run also pays for fresh memory.
    if (!has_value()) return false;
    const Steps before = budget.steps();
    has_value();
    steps[i % 2] = std::max(steps[i % 2], budget.steps() - before);
  }
  // Chance makes the growth seem a little more or less than a power of 2.
  const Steps growth = steps[1] < 3 * steps[0] ? 2 : steps[1] < 6 * steps[0] ? 4 : 8;
  for (Word longer = length; longer < limits.length && steps[1] <= tuning::kQuickLaw; longer *= 2)
    steps[1] *= growth;
  return steps[1] <= tuning::kQuickLaw;
} catch (const RuleError&) {
  return false;
}

}  // namespace nimber

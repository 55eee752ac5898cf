// The search for the shortest formula that is right at every example. It has four steps:
//   lists    lists and loops that are made of the variables, and numbers that describe those
//   terms    arithmetic on the numbers, and tests of the results
//   aims     dearer terms that the answers point to
//   cases    the cheapest cases that put terms and tests together
// One search sees only some of the examples. Those that its result gets wrong are added for the next.
#pragma once

#include "laws/compiled_formula.hpp"
#include "laws/synthesis/task.hpp"

namespace nimber {

constexpr int kHighestEffort = 2;
constexpr std::size_t kFewMisses = 24;

/// A formula for the examples at which a condition holds.
struct PartOfFormula {
  Formula where;
  Formula formula;
};

/// What a search has learnt on its way.
struct FitRemains {
  /// If it has failed: formulas that hold for many examples.
  std::vector<PartOfFormula> parts;
  /// The examples that have refuted a formula. Those beside them are likely to tell much.
  std::vector<Words> hard_points;
};

/// Empty if no formula is found. `effort` runs from 0 to kHighestEffort. The result still needs to be
/// `tidied`.
Formula fit_formula(const Task& task, std::span<const Example> examples, int effort, Budget& budget,
                    FitRemains* remains = nullptr);

/// With each effort in turn.
inline Formula fit_with_least_effort(const Task& task, std::span<const Example> examples, Budget& budget) {
  Formula found;
  for (int effort = 0; !found && effort <= kHighestEffort; ++effort)
    found = fit_formula(task, examples, effort, budget);
  return found;
}

/// The first few examples whose answers the formula does not give.
std::vector<const Example*> misses_of(const Formula& formula, const Task& task,
                                      std::span<const Example> examples, Budget& budget,
                                      std::size_t most = kFewMisses);

/// The formula as a person would write it, with names for what it would compute more than once.
Formula tidied(const Formula& formula, const Vocabulary& variables);

}  // namespace nimber

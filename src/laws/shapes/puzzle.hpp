// Laws that are small programs. A formula may fit the examples as it is. If none does, each *shape* asks for
// the answers at smaller points, fits one step from those to the whole, and repeats that step.
#pragma once

#include "laws/law.hpp"
#include "laws/shapes/rule_formulas.hpp"
#include "laws/synthesis/fit.hpp"

namespace nimber {

/// An example's answer for a winner is 1 at a loss, this at a draw, and else 0.
constexpr Word kAnswerOfDraw = 2;

inline Word answer_for(Quantity subject, std::int64_t cell) {
  return subject == Quantity::winner && cell == kDrawn ? kAnswerOfDraw : formula_value_of(subject, cell);
}

/// All that the search for a law may know of a game.
struct Puzzle {
  Task task;
  /// Null unless the game is a rule file.
  std::shared_ptr<const RuleFormulas> rules{};
  /// The answer at any point, which need not be within a problem's limits. Empty if there is none, or it is
  /// out of reach.
  std::function<std::optional<Word>(const Words& point, Quantity)> solve{};
  /// Whether the formula would be quick enough at the largest points.
  std::function<bool(const Formula&)> is_quick{};
  bool has_values = false;
};

/// Totals over the items or runs of a list, of the values that each has on its own. Any may be of no use.
std::vector<Seed> seeds_of_parts(const Puzzle& puzzle, std::span<const Example> examples, Steps steps,
                                 Budget& budget);

/// The counts of a list's items by their remainders, if those decide all answers.
std::vector<Seed> seeds_of_groups(const Task& task, std::span<const Example> examples, Budget& budget);

struct LawFound {
  /// It gives every example's answer.
  std::optional<Law> law{};
  /// If there is none: laws with a `where`.
  std::vector<Law> parts{};
  /// As in FitRemains.
  std::vector<Words> hard_points{};
};

LawFound find_law(const Puzzle& puzzle, std::span<const Example> examples, int effort, Budget& budget);

/// A formula that gives an example's answer by the law.
Formula answer_formula(const Law& law);
/// The first few examples that the law speaks of, and gets wrong.
std::vector<const Example*> misses_of(const Law& law, const Vocabulary& variables,
                                      std::span<const Example> examples, Budget& budget);

}  // namespace nimber

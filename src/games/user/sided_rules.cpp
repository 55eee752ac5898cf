#include "games/user/sided_rules.hpp"

#include <map>

#include "language/run/move_list.hpp"
#include "planner/tuning.hpp"

namespace nimber {
namespace {

/// Computes canonical forms from the moves alone, so that they can test a declared symmetry.
class FormsWithoutSymmetry {
 public:
  FormsWithoutSymmetry(const ProgramPointer& program, Budget& budget)
      : budget_(budget), interpreter_(program, budget), forms_(budget), known_(&budget) {}

  Form of(const State& state, std::size_t depth = 0) {
    if (const auto known = known_.find(state); known != known_.end()) return known->second;
    if (depth > Forms::kMostLevels) throw_too_deep();
    BySide<FormList> options;
    for (const Side side : kSides) {
      for (const Move& move : ordered_moves(interpreter_, state, side, budget_)) {
        Form& sum = options[side].emplace_back();
        for (const State& part : move.after) sum = forms_.sum(sum, of(part, depth + 1));
      }
    }
    const Form form = forms_.of(std::move(options));
    return known_[state] = form;
  }

 private:
  Budget& budget_;
  Interpreter interpreter_;
  Forms forms_;
  std::pmr::map<State, Form> known_;
};

}  // namespace

MatchedTwins::Doubt comparison_of_forms(const ProgramPointer& program, Budget& budget) {
  return [program, &budget](WordRow position, SymmetryTest& test) {
    FormsWithoutSymmetry forms(program, budget);
    const Words twin = test.twin_of(position);
    bool are_equal = true;
    const auto compare = [&] {
      are_equal = forms.of({position.begin(), position.end()}) == forms.of({twin.begin(), twin.end()});
    };
    limit_met_by([&] { budget.finishes_within(tuning::kFormsOfTwins, compare); });
    if (!are_equal) test.refuse_unequal(position);
  };
}

}  // namespace nimber

#include "games/user/sided_rules.hpp"

#include <map>

#include "language/run/move_list.hpp"
#include "language/search/program_space.hpp"
#include "planner/tuning.hpp"
#include "search/search.hpp"

namespace nimber {
namespace {

/// A state is a position, and then the side to move.
class TurnSpace {
 public:
  using Number = Word;

  TurnSpace(const ProgramPointer& program, Budget& budget) : interpreter_(program, budget) {}

  template <typename Sink>
  bool list_moves(WordSpan state, Sink& sink) {
    struct TurnSink final : MoveSink {
      TurnSink(Sink& own, Words& storage, Word side) : sink(own), next(storage), other(1 - side) {}

      bool move(WordRow position, Word /*gain*/) override {
        next.assign(position.begin(), position.end());
        next.push_back(other);
        return sink.move(next, 0);
      }
      bool split(const WordStates& states) override { return move(states[0], 0); }

      Sink& sink;
      Words& next;
      Word other;
    } turning(sink, next_, state.back());
    return interpreter_.list_moves(state.first(state.size() - 1), turning, static_cast<Side>(state.back()));
  }

  [[nodiscard]] std::string describe(WordSpan state) const {
    return describe_position(interpreter_.program(), state.first(state.size() - 1));
  }

 private:
  Interpreter interpreter_;
  Words next_;
};

class TurnSearch final : public FormTheory {
 public:
  TurnSearch(const ProgramPointer& program, Forms& forms)
      : FormTheory(forms),
        space_(program, forms.budget()),
        search_(space_, WinFold(false, true), forms.budget()) {}

  std::optional<bool> wins_first(Side side, StateView state, Form beside) override {
    if (beside != Form::zero) return std::nullopt;
    auto words = words_of(state);
    words.push_back(static_cast<Word>(side));
    return static_cast<Winner>(search_.evaluate(words)) == Winner::first;
  }

 private:
  TurnSpace space_;
  HashSearch<TurnSpace, WinFold> search_;
};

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

std::unique_ptr<FormTheory> make_turn_search(const ProgramPointer& program, Forms& forms) {
  return std::make_unique<TurnSearch>(program, forms);
}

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

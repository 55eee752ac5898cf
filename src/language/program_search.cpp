#include "language/program_search.hpp"

#include "language/move_list.hpp"
#include "search/search.hpp"

namespace nimber {
namespace {

struct ProgramSpace {
  using Number = std::int64_t;

  template <typename Sink>
  [[gnu::always_inline]] bool list_moves(WordSpan position, Sink& sink) {
    return interpreter.list_moves(position, sink);
  }

  static std::string describe(WordSpan position) { return fmt::to_string(fmt::join(position, ", ")); }

  Interpreter& interpreter;
};

template <typename Fold, std::size_t Length>
class ProgramSearch final : public GoalSearch {
 public:
  ProgramSearch(Interpreter& interpreter, const Notation& notation, const Fold& fold, Budget& budget)
      : space_{interpreter},
        notation_(notation),
        budget_(budget),
        fold_(fold),
        dense_(space_, fold, budget, interpreter.program().arity()) {
    const auto has_loop = [](const MoveRule& rule) {
      return std::ranges::any_of(rule.clauses, &Clause::variable);
    };
    if (std::ranges::none_of(interpreter.program().move_rules, has_loop)) dense_.allow_sweeps();
  }

  Cell evaluate(StateView state) override {
    const auto position = words_of(state);
    try {
      return evaluate_words(position);
    } catch (const LimitError& error) {
      throw LimitError(fmt::format("the search from {} is too large, or the game grows without end: {}",
                                   notation_.brief(state), error.what()));
    }
  }

  void prepare(std::int64_t last) override { dense_.store().reserve(last); }

  [[nodiscard]] std::uint64_t states_solved() const override {
    return dense_.states_solved() + (sparse_ ? sparse_->states_solved() : 0);
  }

 private:
  Cell evaluate_words(WordSpan position) {
    // Play rarely goes far beyond where it starts, so a search that leaves the array starts again in a larger
    // one.
    while (!sparse_) {
      try {
        return dense_.evaluate(position);
      } catch (const OutsideArray&) {
        if (!dense_.store().enlarge()) sparse_.emplace(space_, fold_, budget_);
      }
    }
    return sparse_->evaluate(position);
  }

  ProgramSpace space_;
  const Notation& notation_;
  Budget& budget_;
  Fold fold_;
  Search<ProgramSpace, Fold, ArrayStore<typename Fold::Entry, Length>> dense_;
  std::optional<HashSearch<ProgramSpace, Fold>> sparse_;
};

template <typename Fold>
std::unique_ptr<GoalSearch> make_search(Interpreter& interpreter, const Notation& notation, const Fold& fold,
                                        Budget& budget) {
  const std::size_t arity = interpreter.program().arity();
  if (arity == 1) return std::make_unique<ProgramSearch<Fold, 1>>(interpreter, notation, fold, budget);
  if (arity == 2) return std::make_unique<ProgramSearch<Fold, 2>>(interpreter, notation, fold, budget);
  return std::make_unique<ProgramSearch<Fold, kAnyLength>>(interpreter, notation, fold, budget);
}

}  // namespace

std::shared_ptr<Searcher> make_program_searcher(std::shared_ptr<Interpreter> interpreter,
                                                std::shared_ptr<const Notation> notation, Budget& budget) {
  return std::make_shared<Searcher>([interpreter = std::move(interpreter), notation = std::move(notation),
                                     &budget](Goal goal) {
    return with_fold(goal, budget,
                     [&](const auto& fold) { return make_search(*interpreter, *notation, fold, budget); });
  });
}

}  // namespace nimber

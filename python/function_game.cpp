#include "function_game.hpp"

#include <pybind11/stl.h>

#include "integers.hpp"
#include "model/tuples.hpp"

namespace nimber {
namespace {

class FunctionRules final : public TupleRules {
 public:
  FunctionRules(pybind11::handle moves, Budget& budget)
      : TupleRules({.may_split = true}), moves_(moves), budget_(budget) {}

  [[nodiscard]] Generator<Move> moves(StateView state, Side /*side*/) const override {
    Reservation memory(budget_);
    for (const Numbers& numbers : call(state, memory)) {
      States after;
      for (NumberSpan rest = numbers; !rest.empty(); rest = rest.subspan(state.size()))
        after.push_back(copy_of(rest.first(state.size())));
      co_yield tuple_move(state, std::move(after));
    }
  }

  /// Whether a function splits shows only as it is called.
  [[nodiscard]] bool has_split() const { return has_split_; }

 private:
  /// Each result once, the largest first: for a heap, that is the smallest take.
  std::vector<Numbers> call(StateView state, Reservation& memory) const {
    std::vector<Numbers> results;
    const pybind11::gil_scoped_acquire gil;
    for (const pybind11::handle move : moves_(Numbers(state.begin(), state.end()))) {
      results.push_back(move.cast<Numbers>());
      has_split_ = has_split_ || results.back().size() != state.size();
      memory.add(64 + sizeof(Integer) * results.back().size());
      budget_.spend(64);
    }
    std::ranges::sort(results, std::greater());
    results.erase(std::ranges::unique(results).begin(), results.end());
    return results;
  }

  pybind11::handle moves_;
  Budget& budget_;
  mutable bool has_split_ = false;
};

/// n, or a, b, c, ... A formula cannot be tried on a function, so names past z may repeat.
Vocabulary usual_names(std::size_t arity) {
  Vocabulary names;
  for (std::size_t i = 0; i < arity; ++i) names.coordinates.emplace_back(1, arity == 1 ? 'n' : 'a' + i % 26);
  return names;
}

}  // namespace

Game make_function_game(pybind11::handle moves, std::size_t arity, Budget& budget) {
  const auto rules = std::make_shared<FunctionRules>(moves, budget);
  const auto search = make_general_searcher(rules, budget);
  const auto on_cycle = [rules](const CycleError& cycle) {
    if (rules->has_split())
      throw InputError(fmt::format("{}, and a game that splits must have no cycle", cycle.what()));
  };
  return {.rules = rules,
          .notation = std::make_shared<TupleNotation>("rules", usual_names(arity)),
          .values = searched_values(rules, search, budget),
          .cycles = searched_cycles(search, Quantity::value, on_cycle)};
}

}  // namespace nimber

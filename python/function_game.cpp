#include "function_game.hpp"

#include <pybind11/stl.h>

#include "integers.hpp"
#include "model/field_moves.hpp"
#include "model/field_notation.hpp"
#include "model/tuples.hpp"

namespace nimber {
namespace {

class FunctionRules final : public TupleRules {
 public:
  FunctionRules(pybind11::handle moves, bool has_lists, Budget& budget)
      : TupleRules({.may_split = true}), moves_(moves), has_lists_(has_lists), budget_(budget) {}

  [[nodiscard]] Generator<Move> moves(StateView state, Side /*side*/) const override {
    DistinctMoves distinct(budget_);
    call(state, distinct);
    if (!has_lists_) {
      // The largest first: for a heap, that is the smallest take.
      for (Move& move : distinct.in_order) std::ranges::sort(move.after);
      std::ranges::sort(distinct.in_order, std::greater(), &Move::after);
    }
    for (Move& move : distinct.in_order) {
      if (!has_lists_) label_tuple_move(state, move);
      co_yield std::move(move);
    }
  }

  /// Whether any move so far has split. Nothing tells in advance.
  [[nodiscard]] bool has_split() const { return has_split_; }

 private:
  void call(StateView state, DistinctMoves& distinct) const {
    const pybind11::gil_scoped_acquire gil;
    for (const pybind11::handle move : moves_(Numbers(state.begin(), state.end()))) {
      States after;
      for (const pybind11::handle part : move) after.push_back(copy_of(part.cast<Numbers>()));
      has_split_ = has_split_ || after.size() != 1;
      budget_.spend(64);
      distinct.add(std::move(after), 0);
    }
  }

  pybind11::handle moves_;
  bool has_lists_;
  Budget& budget_;
  mutable bool has_split_ = false;
};

/// n, or a, b, c, ... A formula cannot be tried on a function, so names past z may repeat.
Vocabulary usual_names(const std::vector<FieldKind>& kinds) {
  const std::size_t arity = kinds.size();
  Vocabulary names{.coordinates = {}, .kinds = kinds};
  for (std::size_t i = 0; i < arity; ++i) names.coordinates.emplace_back(1, arity == 1 ? 'n' : 'a' + i % 26);
  return names;
}

}  // namespace

Game make_function_game(pybind11::handle moves, const std::vector<FieldKind>& kinds, Budget& budget) {
  const bool has_lists = !are_all_numbers(kinds);
  const auto rules = std::make_shared<FunctionRules>(moves, has_lists, budget);
  const auto search = make_general_searcher(rules, budget);
  const auto on_cycle = [rules](const CycleError& cycle) {
    if (rules->has_split())
      throw RuleError(tr("{}, and a game that splits must have no cycle", cycle.what()));
  };
  return {.rules = rules,
          .notation = has_lists
                          ? NotationPointer(std::make_shared<FieldNotation>("rules", usual_names(kinds)))
                          : std::make_shared<TupleNotation>("rules", usual_names(kinds)),
          .values = searched_values(rules, search, budget),
          .cycles = searched_cycles(search, Quantity::value, on_cycle),
          .search = search};
}

}  // namespace nimber

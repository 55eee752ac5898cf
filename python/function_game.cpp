#include "function_game.hpp"

#include <pybind11/stl.h>

#include "integers.hpp"
#include "search/goal.hpp"

namespace nimber {
namespace {

class FunctionGame final : public Game {
 public:
  FunctionGame(pybind11::handle moves, std::size_t arity, Budget& budget)
      : Game(budget), moves_(moves), arity_(arity) {}

  [[nodiscard]] std::string name(Detail /*detail*/) const override { return "rules"; }
  [[nodiscard]] std::size_t arity() const override { return arity_; }

  [[nodiscard]] Generator<Move> moves(NumberSpan component) const override {
    Reservation memory(budget());
    for (const Numbers& after : call(component, memory)) co_yield Move(after);
  }

  [[nodiscard]] bool may_cycle() const override { return true; }

  bool can_cycle(NumberSpan component) override {
    try {
      value(component);
      return false;
    } catch (const CycleError& cycle) {
      if (has_split_)
        throw InputError(fmt::format("{}, and a game that splits must have no cycle", cycle.what()));
      return true;
    }
  }

 private:
  /// Each result once, the largest first: for a heap, that is the smallest take.
  std::vector<Numbers> call(NumberSpan component, Reservation& memory) const {
    std::vector<Numbers> results;
    const pybind11::gil_scoped_acquire gil;
    for (const pybind11::handle move : moves_(Numbers(component.begin(), component.end()))) {
      results.push_back(move.cast<Numbers>());
      has_split_ = has_split_ || results.back().size() != arity_;
      memory.add(64 + sizeof(Integer) * results.back().size());
      budget().spend(64);
    }
    std::ranges::sort(results, std::greater());
    results.erase(std::ranges::unique(results).begin(), results.end());
    return results;
  }

  pybind11::handle moves_;
  std::size_t arity_;
  mutable bool has_split_ = false;
};

}  // namespace

GamePointer make_function_game(pybind11::handle moves, std::size_t arity, Budget& budget) {
  return std::make_shared<FunctionGame>(moves, arity, budget);
}

}  // namespace nimber

// Depth-first search from the moves alone, memoised, on a stack of its own.
// It is the fallback for any game without a theory, and the reference that theories are tested against.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <vector>

#include "core/budget.hpp"
#include "core/rules.hpp"
#include "search/goal.hpp"
#include "search/state_index.hpp"

namespace nimber {

class Search {
 public:
  /// Only Goal::value is defined for a game that splits; SumRules turns any sum into a game that does not.
  Search(const Rules& rules, Goal goal, Budget& budget);

  /// Throws CycleError if play from the component can repeat.
  std::int64_t evaluate(NumberSpan component) { return run(component, UINT64_MAX); }

  /// As `evaluate`, but gives up after about `steps` steps.
  std::optional<std::int64_t> evaluate_within(NumberSpan component, std::uint64_t steps);

 private:
  struct Frame {
    StateId state;
    Generator<Move> moves;
    const Move* move;
    std::size_t first_option;  ///< Where this position's results begin in `options_`.
  };

  std::int64_t run(NumberSpan component, std::uint64_t last_step);
  void step();
  void push(StateId state);
  std::int64_t conclude(const Frame& frame);
  StateId id_of(NumberSpan component);
  void abandon();

  const Rules& rules_;
  Goal goal_;
  Budget& budget_;
  StateIndex states_;
  std::pmr::vector<std::int64_t> results_;
  std::pmr::vector<Frame> stack_;
  std::pmr::vector<std::int64_t> options_;
  Reservation generators_;
};

}  // namespace nimber

// The depth-first search of a program that has `symmetry` lines.
#pragma once

#include <functional>
#include <memory>

#include "language/form/program.hpp"
#include "language/run/machine.hpp"
#include "search/searcher.hpp"

namespace nimber {

class TwinnedSearch : public GoalSearch {
 public:
  /// As `evaluate`, but from the position's own moves even if it has a twin.
  virtual Word evaluate_own_moves(WordRow position) = 0;
};

std::unique_ptr<GoalSearch> make_symmetric_search(
    const ProgramPointer& program, std::function<std::unique_ptr<TwinnedSearch>(TwinFinder*)> make,
    Budget& budget);

}  // namespace nimber

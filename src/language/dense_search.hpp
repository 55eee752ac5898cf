// The fast twin of the general search, for rule files whose coordinates are small: positions are cells
// of an array, and a range of moves is a strided walk through it.
#pragma once

#include <memory>
#include <optional>

#include "language/program.hpp"
#include "search/goal.hpp"

namespace nimber {

class DenseSearch {
 public:
  virtual ~DenseSearch() = default;

  /// Empty if the positions that play reaches do not fit in an array.
  /// Throws CycleError if play can repeat; unlike the general search, it always looks at every move.
  virtual std::optional<std::int64_t> evaluate(WordSpan position) = 0;

  /// Sizes the array for all coordinates up to `last`, if that fits.
  virtual void prepare(std::int64_t last) = 0;
};

/// Only Goal::value is defined for a program that splits.
std::unique_ptr<DenseSearch> make_dense_search(Program& program, Goal goal, Budget& budget);

}  // namespace nimber

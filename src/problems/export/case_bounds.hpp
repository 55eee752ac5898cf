// How large the numbers can be in the cases of a problem, and in the positions that play leads to.
#pragma once

#include "language/analysis/ranges.hpp"
#include "language/form/problem_program.hpp"

namespace nimber::source {

struct CaseBounds {
  /// From the problem's limits. `rules` gives the fields of a position.
  CaseBounds(const ProblemProgram& layout, const Program& rules, Width& width);

  std::vector<Bounds> inputs;
  /// Of each field of the positions that the output asks about, or of their parts.
  std::vector<Bounds> asked;
};

struct PlayBounds {
  /// Sets `width.is_exceeded` if the limits need wider numbers. A field that moves raise may have any size.
  PlayBounds(const Program& rules, std::vector<Bounds> start, const std::map<const Node*, Bounds>& parameters,
             Width& width);

  std::vector<Bounds> fields;
  Bounds score;
};

}  // namespace nimber::source

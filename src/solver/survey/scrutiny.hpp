// Tries a law on positions that are far too large to solve. A law that is true is also true to itself: it
// says of each position what follows from what it says after each move.
#pragma once

#include "core/budget.hpp"
#include "solver/survey/population.hpp"

namespace nimber {

struct Scrutiny {
  bool is_refuted = false;
  std::size_t positions = 0;
  Extent extent{};
};

Scrutiny scrutinise(const std::string& expression, const Population& population, Quantity subject,
                    bool misere, Budget& budget);

}  // namespace nimber

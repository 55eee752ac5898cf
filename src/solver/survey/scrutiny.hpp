// Tries a law on positions that are far too large to solve. A law that is true is also true to itself: it
// says of each position what follows from what it says after each move.
#pragma once

#include "core/budget.hpp"
#include "laws/law.hpp"
#include "solver/survey/population.hpp"

namespace nimber {

struct Scrutiny {
  /// "the moves of 90 more, with numbers up to 4000". Empty if it saw none.
  [[nodiscard]] std::string in_words(const Population& population) const;

  std::optional<Specimen> refuted_at{};
  /// Those whose moves settled the matter.
  std::size_t positions = 0;
  Extent extent{};
  /// Of those whose moves were too many, so that only some were tried.
  Extent sampled{};
};

/// Of a law that was fitted to a survey. Its numbers go up to `reach`.
Scrutiny scrutinise_widely(const Law& law, const Population& population, bool misere, Word reach,
                           Budget& budget);
/// Of a law of a table, beyond that table.
Scrutiny scrutinise(const Law& law, const Population& population, bool misere, Word reach, Budget& budget);

}  // namespace nimber

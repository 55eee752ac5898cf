// The small positions that the mover loses, laid out for a person who has to guess the law.
#pragma once

#include "core/budget.hpp"
#include "solver/survey/population.hpp"

namespace nimber {

struct Losses {
  Vocabulary variables;
  /// Of what these are all: "positions with lengths up to 4 and numbers up to 6".
  std::string range;
  /// What does not seem to matter. Positions that differ only in that are shown once.
  bool ignores_order = false;
  bool ignores_zeros = false;
  /// By the length of the lists, or else by the first number. Each group ascends.
  std::map<Word, std::vector<Words>> groups{};
};

/// Empty if even the smallest are out of reach.
std::optional<Losses> list_losses(const Population& population, bool misere, Budget& budget);

}  // namespace nimber

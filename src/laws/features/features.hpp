// The numbers that describe a position. Each is an expression of the rule language, which also computes it.
#pragma once

#include "core/budget.hpp"
#include "laws/features/examples.hpp"

namespace nimber::synthesis {

struct Feature {
  std::string text;
  /// About how much a reader has to take in.
  int cost;
  /// It is a number of the position as it stands, or a parameter.
  bool is_variable;
  /// It is true or false, and so no number to compare.
  bool is_test;
  Column values;
};

/// Those that are defined at all of the examples, which are at most kSeen.
std::pmr::vector<Feature> find_features(const LawTerms& terms, std::span<const Example* const> examples,
                                        const Effort& effort, Budget& budget);

}  // namespace nimber::synthesis

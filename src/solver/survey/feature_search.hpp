// The search for a law over features. In each round a survey grows, and an expression is fitted to its
// smaller positions. That must then predict the longest and largest, a further round, and itself on far
// larger ones.
#pragma once

#include <cmath>

#include "laws/law.hpp"
#include "solver/survey/population.hpp"

namespace nimber {

struct FeatureQuest {
  Quantity subject;
  bool misere;
  /// How large the positions may be that the law is wanted for.
  Extent reach{INT64_MAX, INT64_MAX / 2};
  /// Each takes about four times as long as the one before.
  int most_rounds = 6;
  double seconds = HUGE_VAL;
  std::string likely_feature{};
  /// It does not go on for a better population once one has a law.
  bool takes_any_law = false;
};

struct FeatureFinding {
  std::optional<Law> law{};
  /// Of the first population: what was solved, in words, and the largest number in it.
  std::string surveyed{};
  std::size_t checked_to = 0;
  /// Why a law that fits was withheld.
  std::string idle_part{};
};

/// A law of an earlier population is better. Throws if the rules fail on tiny positions of every one.
FeatureFinding seek_feature_law(std::span<const Population> populations, const FeatureQuest& quest,
                                Budget& budget);

}  // namespace nimber

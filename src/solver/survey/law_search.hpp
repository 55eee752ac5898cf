// The search for a law in a survey. In each round the survey grows, and a program is fitted to its
// smaller positions. That must then predict the longest and largest, a further round, and itself on far
// larger ones.
#pragma once

#include "laws/law.hpp"
#include "planner/tuning.hpp"
#include "solver/survey/population.hpp"
#include "solver/survey/survey.hpp"

namespace nimber {

struct SurveyGoal {
  Quantity subject;
  bool misere;
  /// How large the positions may be that the law is wanted for.
  Extent reach{INT64_MAX, INT64_MAX / 2};
  /// Each takes about four times as long as the one before.
  int most_rounds = tuning::kSurveyRounds;
  /// What the answer may well be.
  Formula likely{};
  /// It does not go on for a better population once one has a law.
  bool takes_any_law = false;
};

class PopulationSearch;

/// A law of an earlier population is better. The populations must outlive it.
class SurveySearch {
 public:
  SurveySearch(std::span<const Population> populations, SurveyGoal goal, Budget& budget);
  ~SurveySearch();

  /// Plays one round in one population, and says whether that was the last. Past `last_step` it only tests a
  /// law that it has found.
  bool advance(Steps last_step);
  /// Tries a law of a few positions if there is no other. Throws if the rules fail on tiny positions.
  void finish();

  /// Of the first population.
  [[nodiscard]] const Survey& survey() const;
  [[nodiscard]] const std::optional<DoubtedLaw>& doubted() const;
  /// Laws for some of its positions.
  [[nodiscard]] const std::vector<Law>& parts() const;
  [[nodiscard]] int round() const { return round_; }

  std::optional<Law> law;

 private:
  [[nodiscard]] bool is_worth_a_round(std::size_t index);

  std::span<const Population> populations_;
  SurveyGoal goal_;
  std::vector<std::unique_ptr<PopulationSearch>> searches_;
  /// Only the populations before this one could have a better law.
  std::size_t open_;
  int round_ = 0;
  std::size_t next_ = 0;
};

}  // namespace nimber

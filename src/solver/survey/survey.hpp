// Solves more and more of a population, within a number of steps. No one shape suits every game, so it goes
// in several directions, each as far as its share reaches: few items that are large, many that are small.
#pragma once

#include <set>

#include "core/budget.hpp"
#include "laws/shapes/puzzle.hpp"
#include "solver/survey/population.hpp"

namespace nimber {

class Survey {
 public:
  /// The population must outlive it.
  Survey(const Population& population, Quantity subject, bool misere, Budget& budget);

  /// The first time, it also takes all tiny ones, and throws if the rules fail on any.
  void grow(std::uint64_t steps);
  /// What a law says at a point.
  using Guess = std::function<std::optional<Word>(const Words&)>;
  /// Adds positions that differ a little from known ones. With a guess, it seeks each answer equally often.
  void vary(std::uint64_t steps, const Guess& guess = nullptr);

  /// Adds many positions until the guess is wrong at one, and says whether it was.
  bool find_miss(const Guess& guess);

  [[nodiscard]] const Population& population() const { return population_; }
  [[nodiscard]] std::span<const Example> examples() const { return examples_; }
  [[nodiscard]] Extent extent() const { return extent_; }
  /// In the last round.
  [[nodiscard]] bool has_run_out_of_steps() const { return !failures_.empty(); }
  /// Some had no value, or two with one point differed. No formula for the subject says all, then.
  [[nodiscard]] bool has_other_cells() const { return has_other_cells_; }

  /// "900 positions, with lengths up to 9 and numbers up to 40".
  [[nodiscard]] std::string in_words() const;

  /// What a law must give for it. Empty if it is no position, or has no such answer.
  std::optional<Word> answer(const Specimen& specimen);
  /// Solves a position at which a law is at odds with itself, and those after its moves, if they are in
  /// reach.
  void add_around(const Specimen& specimen);

  /// For the search for a law. It must not outlive the survey.
  [[nodiscard]] Puzzle puzzle();

  /// Half of all changes start from these, if there are any.
  std::vector<Words> hard_points;

 private:
  struct Direction {
    Extent (*extent)(Word scale);
    Word scale = 2;
  };

  /// What the cost of solving a position is judged by.
  struct Size {
    Extent extent;
    std::ptrdiff_t nonzeros;
  };

  std::optional<Cell> cell_for(const Specimen& specimen, Quantity subject);
  void add_tiny();
  /// Says whether it was in reach. The specimen may be none.
  bool try_one(std::uint64_t steps, absl::FunctionRef<std::optional<Specimen>()> make, bool heeds_failures);
  void advance(Direction& direction, std::uint64_t steps);
  [[nodiscard]] bool is_worth_a_try(Size size) const;
  void add_with_reply(const Specimen& specimen);
  std::optional<Word> add(const Specimen& specimen);

  const Population& population_;
  Quantity subject_;
  bool misere_;
  Budget& budget_;
  Dice dice_{1};
  std::vector<Direction> directions_;
  int round_ = 0;
  std::vector<Example> examples_;
  std::map<Words, Word> answers_;
  /// The examples by their answer: 0, 1, and any other.
  std::array<std::vector<std::size_t>, 3> by_answer_;
  Extent extent_;
  /// In this round.
  std::vector<Size> failures_;
  bool has_other_cells_ = false;
};

/// "lengths up to 9 and numbers up to 40".
std::string extent_in_words(Extent extent, const Population& population);

}  // namespace nimber

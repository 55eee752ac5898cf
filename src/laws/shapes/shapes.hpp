// What the shapes of laws share.
#pragma once

#include "laws/formula_parts.hpp"
#include "laws/shapes/puzzle.hpp"

namespace nimber::shapes {

using Fields = std::vector<Words>;

/// A step is fitted to about so many examples.
constexpr std::size_t kEnoughSteps = 400;

/// Takes the points of a task apart, and puts them together again.
class Points {
 public:
  Points(const Task& task, std::span<const Example> examples);

  [[nodiscard]] Fields fields_in(const Words& point) const;
  /// The numbers that count a list are put right.
  [[nodiscard]] Words point_of(Fields fields) const;
  [[nodiscard]] bool has_lone_list() const { return lone_row && !lists.empty(); }

  /// The variables that are numbers, apart from those that count a list.
  std::vector<std::size_t> numbers;
  /// Those that are plain lists of numbers.
  std::vector<std::size_t> lists;
  /// The one list or string, if all other variables are numbers.
  std::optional<std::size_t> lone_row;

 private:
  struct Count {
    std::size_t number;
    std::size_t list;
    Word more;
  };

  [[nodiscard]] Word length_of(const Fields& fields, std::size_t list) const;

  std::vector<FieldKind> kinds_;
  std::vector<Count> counts_;
};

/// One formula to find: of the values, of the scores, or of whether the mover loses or draws.
struct Target {
  [[nodiscard]] std::optional<Word> answer_at(const Words& point) const;
  /// What the formula must be, given the lead of the player to move.
  [[nodiscard]] Formula of_lead(const Formula& lead) const;
  /// The formula tidied, if it gives all answers and is quick. Else empty.
  [[nodiscard]] Formula checked(const Formula& formula, std::vector<const Example*>* missed = nullptr) const;

  const Puzzle& puzzle;
  const Task& task;
  /// In a random order.
  std::vector<Example> examples;
  /// For a winner: the answer at which the formula is true.
  Word marked;
  int effort;
  Budget& budget;
  Points points{task, examples};
};

/// A task whose variables are these, and then these numbers of the whole task.
Task step_of(const Task& whole, std::initializer_list<std::pair<std::string, FieldKind>> own,
             std::span<const std::size_t> numbers, Quantity subject);

struct Fit {
  Formula formula;
  std::string_view kind{};
  /// A sentence that says how the formula works.
  std::string text{};
};

// Each gives an empty formula if it does not apply.
Fit by_threshold(const Target& target);
Fit by_fold(const Target& target);
Fit by_stretches(const Target& target);
Fit by_subtrees(const Target& target);
Fit by_recursion(const Target& target);
Fit by_length(const Target& target);
Fit by_strategy(const Target& target);
Fit by_lookahead(const Target& target);

/// For each coordinate, the variable that it starts as. Empty where it is anything else.
std::vector<std::optional<std::size_t>> sources_of_start(const Target& target);

/// Computes formulas of any type at the examples.
class Calculator {
 public:
  explicit Calculator(const Target& target) : target_(target) {}

  /// As a field holds it. Empty if the formula has no value there, or is no formula of the variables.
  std::optional<Words> at(const Formula& formula, const Words& point);

 private:
  const Target& target_;
  std::map<const Formula::Node*, std::pair<Formula, std::unique_ptr<CompiledFormula>>> compiled_;
};

}  // namespace nimber::shapes

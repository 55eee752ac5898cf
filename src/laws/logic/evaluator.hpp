// Computes terms at given numbers and lists, by what their symbols mean.
#pragma once

#include <optional>

#include "laws/logic/term.hpp"

namespace nimber::logic {

class Evaluator {
 public:
  /// An unknown without operands gets one number. A list gets its items, and its length with them.
  void set(const Symbol& unknown, NumberSpan numbers);

  // Empty where it needs an unknown that has not been set, or a function that it cannot compute.
  std::optional<Integer> value_of(const Term& term);
  std::optional<bool> truth_of(Fact fact);
  /// The same with a number for the variable.
  std::optional<Integer> value_of(const Term& term, const Term& variable, const Integer& number);

 private:
  struct NoValue {};
  /// The numbers of the variables, the innermost last.
  using Frame = absl::InlinedVector<std::pair<const Vertex*, Integer>, 4>;

  Integer compute(const Term& term, const Frame& frame);
  bool holds(Fact fact, const Frame& frame);
  Integer call(const Symbol& symbol, Numbers operands);
  Integer search(const Symbol& symbol, Frame frame);

  Lookup<const Symbol*, Numbers> unknowns_;
  /// By the other operands: the result of a search, or the results so far of a symbol with rounds.
  Lookup<std::pair<const Symbol*, Numbers>, Numbers> results_;
  int depth_ = 0;
};

}  // namespace nimber::logic

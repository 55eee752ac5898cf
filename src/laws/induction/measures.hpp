// Why play ends, or a recursion does: each step lowers one of some measures, and keeps those before it.
#pragma once

#include "laws/induction/givens.hpp"

namespace nimber::induction {

struct Transition {
  Terms variables;
  Fact guard;
  Values after;
};

struct Descent {
  /// In the rule language, or in words.
  std::vector<std::string> measures;
  /// One for each transition.
  std::vector<logic::Argument> arguments;
};

/// The fields are natural numbers and lists of them, apart from the numbers that `signs` has. Each is an
/// unknown of its own.
std::optional<Descent> prove_descent(const Values& before, const std::vector<std::size_t>& signs,
                                     const std::vector<Transition>& transitions, const logic::Axioms& assumed,
                                     const Givens& givens, Workspace& work);

/// The assumption that the fact fails at some values of the variables.
const logic::Axiom* denial(Workspace& work, std::string name, const Terms& variables, Fact fact);

}  // namespace nimber::induction

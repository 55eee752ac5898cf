// What no move changes: the parameters that are left open, and the inputs of a problem within their limits.
#pragma once

#include "language/form/problem_program.hpp"
#include "laws/induction/reader.hpp"

namespace nimber::induction {

/// Any value of the type. With `is_natural`, none of its numbers is negative.
Value any_value(const std::string& name, Type type, bool is_natural, Workspace& work);

struct Givens {
  /// Any number, for a parameter that no input sets.
  void add_parameter(const std::string& name, Workspace& work);
  /// A limit that cannot be read is left out, and so is a large constant one. The proof then covers more.
  void add_inputs(const ProblemProgram& problem, Workspace& work);
  /// Binds the inputs for the problem's own expressions.
  [[nodiscard]] Reader reader_of(const ProblemProgram& problem, Workspace& work) const;

  std::map<std::string, Value> values;
  Facts limits;
  /// How far a walk can go on: from a vertex of a dag, or from one of a tree without going back to another.
  std::vector<const logic::Symbol*> heights;
};

}  // namespace nimber::induction

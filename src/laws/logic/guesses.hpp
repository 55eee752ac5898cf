// The values of a variable at which a fact is worth stating: where one of its comparisons turns, and where
// one of its calls is one that the model has. Nothing rests on these guesses.
#pragma once

#include "laws/logic/model.hpp"

namespace nimber::logic {

/// Values that make the term about equal to the target. They have no variables but the target's.
Terms solutions(const Term& term, const Term& target, const Term& variable);

class Guesses {
 public:
  struct Guess {
    Term value;
    /// The call of the model that it matches, if any.
    const Vertex* match = nullptr;
    /// The variable is a place in a list.
    bool is_place = false;
  };

  /// `is_sought` says that the variable is a value to look for, and no place in a list.
  std::vector<Guess> of(Fact fact, const Term& variable, bool is_sought, Model& model);

 private:
  struct Shape {
    Terms turning_points;
    /// The calls of functions that read the variable.
    std::vector<const Vertex*> calls;
  };

  const Shape& shape_of(Fact fact, const Term& variable);

  Lookup<std::pair<Fact, Term>, Shape> shapes_;
  Lookup<std::tuple<const Vertex*, const Vertex*, Term>, Terms> matches_;
};

}  // namespace nimber::logic

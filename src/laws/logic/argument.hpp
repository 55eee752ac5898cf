// Proofs as lists of steps. Each step refutes the negation of its claim, at numbers of which nothing is
// known.
#pragma once

#include "laws/logic/definitions.hpp"
#include "laws/logic/refuter.hpp"

namespace nimber::logic {

using Axioms = std::vector<const Axiom*>;

/// An induction runs along the last variable of a claim, up from a bound or down from it.
struct Induction {
  Term bound;
  /// 1 or -1.
  int direction = 1;
};

struct Step {
  const Axiom* claim;
  /// One for each of its variables.
  Terms unknowns{};
  /// The claim is then true by its form before the bound, and is assumed one place before the last unknown.
  std::optional<Induction> induction{};
  std::vector<Instance> used{};
  /// No reader needs to be told.
  bool is_plain = false;
};

/// That the assumptions cannot all hold. The last step claims "false".
struct Argument {
  Axioms assumed;
  std::vector<Step> steps{};
};

/// Unknown numbers with the names of the variables.
Terms unknowns_for(const Terms& variables);

/// A step that is still to be proved. With an induction, it claims the body only from the bound on.
Step step_for(Store& store, Axiom claim, std::optional<Induction> induction = std::nullopt);
/// The values of the variables at which the induction assumes its claim.
Terms values_before(const Step& step);

/// Fills in what the step uses, beginning with any instances that it has. False if that takes more than these
/// steps of the budget.
bool prove(Store& store, Step& step, const Axioms& known, Refuter::Reach reach, Steps most);

/// The lemmas on sums and folds that may be used: none, those that never fall, or any.
enum class Effort : std::uint8_t { glance, with_monotony, whole };

/// What is too hard as a whole is tried for each way that the tests may go. They have no variables.
std::optional<Argument> refute(Store& store, const Axioms& assumed, Effort effort = Effort::whole,
                               const Facts& tests = {});

/// Proves ever more of those lemmas, until they are enough or none is left. One try is to be deep.
bool seek_invariants(Store& store, const Axioms& assumed, Effort effort,
                     absl::FunctionRef<bool(const std::vector<Step>&, bool is_deep)> are_enough);

}  // namespace nimber::logic

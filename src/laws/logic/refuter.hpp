// Shows that some facts and axioms cannot all hold. It knows only linear arithmetic. Whatever else a model of
// the facts goes against is added as an instance of an axiom, until no model is left.
#pragma once

#include "laws/logic/clauses.hpp"
#include "laws/logic/guesses.hpp"
#include "laws/logic/plain.hpp"

namespace nimber::logic {

class Refuter {
 public:
  /// The calls in the given facts are of generation 0. An instance for a call makes calls of the next one.
  struct Reach {
    int generations = 0;
    /// So many last bits of an xor may be looked at.
    int bits = 0;
    /// It picks the models that come up.
    std::uint64_t seed = 1;
  };

  Refuter(Store& store, Reach reach) : store_(store), reach_(reach), clauses_(store.budget, reach.seed) {}

  /// The fact has no variables.
  void assume(Fact fact);
  void assume(const Axiom& axiom);
  void assume(const Axiom& axiom, Terms values) { add_instance(axiom, std::move(values), 0); }

  /// With these plain facts too, for this once. If not, `model` has how they could hold, as far as it looked.
  bool refutes(const Facts& also = {});
  /// What a refutation without such facts rests on.
  std::vector<Instance> instances_used();

  Model model;

 private:
  using Literal = Clauses::Literal;

  /// An instance that the model does not meet for sure.
  struct Doubt {
    const Axiom* axiom;
    Terms values;
    int generation;
    const Vertex* owner;
    bool is_broken = false;
  };

  Literal literal_of(Fact fact);
  Literal at_most_zero(const Term& term);
  Simplex::Variable number_of(const Vertex* vertex);
  void state(Instance instance);
  /// It matters only where its owner does, if it has one.
  void add_instance(const Axiom& axiom, Terms values, int generation, const Vertex* owner = nullptr);

  void note(Fact fact);
  Integer note(const Term& term);
  bool refine(const Facts& also);

  int cost_of(Fact fact, bool has_several);
  Fact simplest(Fact fact);
  Fact as_in_model(Fact fact);
  Fact with_value(Fact fact, const Term& variable, const Term& value);
  void find_doubts(Fact fact, const Doubt& so_far, std::vector<Doubt>& doubts);
  bool add_doubted();

  Store& store_;
  Reach reach_;
  Clauses clauses_;
  Guesses guesses_;

  Facts roots_;
  std::vector<const Axiom*> axioms_;
  std::vector<Instance> instances_;
  Seen<std::pair<const Axiom*, Terms>> stated_;
  Seen<std::tuple<const Axiom*, Terms, const Vertex*>> claimed_;
  Lookup<const Vertex*, Facts> owned_;
  Lookup<const Vertex*, Literal> literals_;
  Lookup<const Vertex*, Simplex::Variable> numbers_;
  Lookup<const Vertex*, int> generations_;
  int generation_ = 0;

  Lookup<Fact, Fact> simplest_;
  Facts given_;
  Lookup<std::tuple<Fact, Term, Term>, Fact> with_values_;

  // Of the current model: what matters to it, and the pairs of calls that should have been equal.
  Seen<const Vertex*> noted_;
  Facts unequal_;
};

}  // namespace nimber::logic

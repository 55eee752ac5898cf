#include "laws/logic/refuter.hpp"

namespace nimber::logic {
namespace {

bool has_quotient(const Vertex& call) {
  bool has_one = false;
  each_vertex(call.terms, {}, [&](const Vertex& part) {
    has_one = has_one || part.symbol == &call.store->operation(Role::quotient);
  });
  return has_one;
}

}  // namespace

void Refuter::assume(Fact fact) {
  generation_ = 0;
  given_.push_back(fact);
  roots_.push_back(simplified(fact));
  clauses_.add({literal_of(Fact(roots_.back()))});
}

void Refuter::assume(const Axiom& axiom) {
  axiom.variables.empty() ? assume(axiom, {}) : axioms_.push_back(&axiom);
}

// ---- Facts as clauses

Refuter::Literal Refuter::at_most_zero(const Term& term) {
  Simplex::Sum sum;
  for (const auto& [part, factor] : term.parts) sum.emplace_back(number_of(part), factor);
  std::ranges::sort(sum);
  return clauses_.at_most(std::move(sum), -term.constant);
}

Refuter::Literal Refuter::literal_of(Fact fact) {
  const Vertex* const vertex = fact.vertex;
  const Literal sign = fact.is_negated ? 1 : 0;
  if (vertex == nullptr) return Clauses::kTrue ^ sign;
  if (const auto known = literals_.find(vertex); known != literals_.end()) return known->second ^ sign;
  std::vector<Literal> parts;
  for (const Fact& part : vertex->facts) parts.push_back(literal_of(part));
  for (const Term& term : vertex->terms) parts.push_back(at_most_zero(term));
  if (vertex->kind == Kind::zero) parts.push_back(at_most_zero(vertex->terms[0] * -1));
  if (parts.size() == 1) return (literals_[vertex] = parts[0]) ^ sign;

  const Literal whole = literals_[vertex] = clauses_.add_switch();
  for (Literal& part : parts) clauses_.add({whole ^ 1, std::exchange(part, part ^ 1)});
  parts.push_back(whole);
  clauses_.add(std::move(parts));
  return whole ^ sign;
}

Simplex::Variable Refuter::number_of(const Vertex* vertex) {
  if (const auto known = numbers_.find(vertex); known != numbers_.end()) return known->second;
  if (!vertex->variables.empty()) throw std::logic_error("a fact has a variable");
  const Simplex::Variable number = numbers_[vertex] = clauses_.add_number();
  generations_.try_emplace(vertex, generation_);
  if (vertex->kind == Kind::choice) {
    const Literal test = literal_of(vertex->facts[0]);
    for (int side = 0; side < 4; ++side)
      clauses_.add({test ^ (1 - side / 2),
                    at_most_zero((Term::of(vertex) - vertex->terms[side / 2]) * (side % 2 == 0 ? 1 : -1))});
    return number;
  }
  for (const Term& operand : vertex->terms) {
    for (const auto& [part, factor] : operand.parts) number_of(part);
  }
  const Symbol& symbol = *vertex->symbol;
  if (symbol.role == Role::defined) return number;
  for (const Axiom* axiom : symbol.axioms) {
    if (axiom->given == axiom->variables.size())
      add_instance(*axiom, {vertex->terms.begin(), vertex->terms.begin() + std::ssize(axiom->variables)},
                   generation_, vertex);
  }
  return number;
}

void Refuter::state(Instance instance) {
  const Literal literal = literal_of(instance.fact);
  clauses_.add({literal}, static_cast<int>(instances_.size()));
  instances_.push_back(std::move(instance));
}

void Refuter::add_instance(const Axiom& axiom, Terms values, int generation, const Vertex* owner) {
  if (!claimed_.emplace(&axiom, values, owner).second) return;
  const Fact fact = simplified(Rewriter(axiom.variables, values)(axiom.body));
  (owner == nullptr ? roots_ : owned_[owner]).push_back(fact);
  each_vertex({}, {fact}, [&](const Vertex& part) {
    if (const auto known = generations_.find(&part); known != generations_.end())
      known->second = std::min(known->second, generation);
  });
  if (!stated_.emplace(&axiom, values).second) return;
  generation_ = generation;
  state({Instance::Source::axiom, fact, &axiom, std::move(values)});
}

// ---- The model

/// Of a choice, only the branch that is taken matters. Of "not all", one part that fails.
void Refuter::note(Fact fact) {
  const Vertex* const vertex = fact.vertex;
  if (vertex == nullptr || !noted_.insert(vertex).second) return;
  store_.budget.spend(4 + vertex->facts.size());
  for (const Term& term : vertex->terms) note(term);
  std::optional<Fact> failing;
  for (const Fact& part : vertex->facts) {
    if (!clauses_.holds(literal_of(part)) && (!failing || noted_.contains(part.vertex))) failing = part;
  }
  for (const Fact& part : failing ? std::span(&*failing, 1) : std::span(vertex->facts)) note(part);
}

Integer Refuter::note(const Term& term) {
  Integer sum = term.constant;
  for (const auto& [part, factor] : term.parts) {
    const Integer value = clauses_.value_of(numbers_.at(part));
    sum += value * factor;
    if (!noted_.insert(part).second) continue;
    store_.budget.spend(16);
    if (part->kind == Kind::choice) {
      note(part->facts[0]);
      note(part->terms[clauses_.holds(literal_of(part->facts[0])) ? 0 : 1]);
      continue;
    }
    Numbers operands;
    for (const Term& operand : part->terms) operands.push_back(note(operand));
    if (const Vertex* other = model.add({part, std::move(operands), value})) {
      Facts alike;
      for (std::size_t i = 0; i < part->terms.size(); ++i)
        alike.push_back(equal(part->terms[i], other->terms[i]));
      unequal_.push_back(implies(all_of(alike), equal(Term::of(part), Term::of(other))));
    }
    if (const auto own = owned_.find(part); own != owned_.end()) {
      for (const Fact& fact : own->second) note(fact);
    }
  }
  return sum;
}

/// Adds what the model goes against, the cheapest kind first. False if it finds nothing.
bool Refuter::refine(const Facts& also) {
  model = {};
  noted_.clear();
  unequal_.clear();
  for (const Fact& fact : also) note(fact);
  for (const Fact& fact : roots_) note(fact);

  for (const Fact& fact : unequal_) clauses_.add({literal_of(fact)});
  if (!unequal_.empty()) return true;
  std::vector<Instance> broken = facts_of_products(model, store_);
  if (broken.empty())
    broken = facts_of_xors(model, store_, [&](Fact fact) { return noted_.contains(fact.vertex); });
  for (const Instance& instance : broken) state(instance);
  return !broken.empty() || add_doubted();
}

bool Refuter::refutes(const Facts& also) {
  generation_ = 0;
  std::vector<Literal> assumed;
  for (const Fact& fact : also) assumed.push_back(literal_of(fact));
  while (clauses_.can_hold(assumed)) {
    if (!refine(also)) return false;
  }
  return true;
}

std::vector<Instance> Refuter::instances_used() {
  std::vector<Instance> used;
  for (const Fact& fact : given_) simplified(fact, &used);
  for (const int tag : clauses_.tags_used()) {
    const Instance& own = instances_[tag];
    used.push_back(own.axiom == nullptr ? own : instance_of(*own.axiom, own.values));
    if (own.axiom != nullptr) simplified(used.back().fact, &used);
  }
  return used;
}

// ---- Axioms whose variables must be guessed

/// A step of a sum far from all that the model has is seldom of use.
int Refuter::cost_of(Fact fact, bool has_several) {
  int unknown = 0;
  bool has_rounds = false;
  each_vertex({}, {fact}, [&](const Vertex& call) {
    if (call.symbol == nullptr || call.terms.empty() ||
        (call.symbol->role != Role::unknown && !call.symbol->has_rounds()))
      return;
    if (call.symbol->role == Role::unknown && call.symbol->span != 0 &&
        model.truth_of(within(call.terms[0], call.symbol->span)) == false)
      ++unknown;
    if (model.value_of(Term::of(&call))) return;
    ++unknown;
    has_rounds = has_rounds || call.symbol->has_rounds();
  });
  return has_rounds && unknown > (has_several ? 0 : 1) ? 1 : 0;
}

/// With each choice that the model has made. Only the branches that it takes are worth a guess.
Fact Refuter::as_in_model(Fact fact) {
  Rewriter rewriter;
  rewriter.on_call = [](const Symbol& symbol, Terms given) { return symbol(std::move(given)); };
  each_vertex({}, {fact}, [&](const Vertex& part) {
    if (const std::optional<bool> holds =
            part.is_fact() && part.variables.empty() ? model.truth_of({&part}) : std::nullopt)
      rewriter.settle(&part, *holds);
  });
  return rewriter(fact);
}

Fact Refuter::simplest(Fact fact) {
  const auto [entry, is_new] = simplest_.try_emplace(fact);
  return is_new ? entry->second = simplified(fact) : entry->second;
}

Fact Refuter::with_value(Fact fact, const Term& variable, const Term& value) {
  store_.budget.spend(8);
  const auto [entry, is_new] = with_values_.try_emplace({fact, variable, value});
  if (is_new) entry->second = Rewriter(variable, value)(fact);
  return entry->second;
}

/// Gives the variables values one by one. Of those that are equal in the model, the earliest will do.
void Refuter::find_doubts(Fact fact, const Doubt& so_far, std::vector<Doubt>& doubts) {
  if (so_far.values.size() == so_far.axiom->variables.size()) fact = simplest(fact);
  const std::optional<bool> holds = model.truth_of(fact);
  if (holds == true) return;
  if (so_far.values.size() == so_far.axiom->variables.size()) {
    const int generation =
        so_far.generation + (holds || so_far.generation > reach_.generations
                                 ? 0
                                 : cost_of(fact, so_far.values.size() > so_far.axiom->given + 1));
    if (generation <= reach_.generations + (holds ? 1 : 0) &&
        !claimed_.contains({so_far.axiom, so_far.values, so_far.owner}))
      doubts.push_back({so_far.axiom, so_far.values, generation, so_far.owner, holds.has_value()});
    return;
  }
  const Term& variable = so_far.axiom->variables[so_far.values.size()];
  std::vector<std::pair<int, Term>> choices;
  for (const auto& [value, match, is_place] :
       guesses_.of(so_far.values.size() > so_far.axiom->given ? as_in_model(fact) : fact, variable,
                   so_far.axiom->name.starts_with("least"), model)) {
    // A place in a list is seldom wanted at its ends.
    choices.emplace_back(match != nullptr ? 1 + generations_.at(match) : is_place ? 2 : 1, value);
  }
  std::ranges::stable_sort(choices, {}, [](const auto& one) { return one.first; });
  Seen<Term> tried;
  for (const auto& [generation, value] : choices) {
    const std::optional<Integer> number = model.value_of(value);
    if (generation > reach_.generations + 1 || !tried.insert(number ? *number : value).second) continue;
    Doubt further = so_far;
    further.values.push_back(value);
    further.generation = std::max(so_far.generation, generation);
    find_doubts(with_value(fact, variable, value), further, doubts);
  }
}

bool Refuter::add_doubted() {
  constexpr std::size_t kMostAtOnce = 6;
  if (reach_.generations == 0) return false;
  std::vector<Doubt> doubts;
  const auto doubt = [&](const Axiom& axiom, const Vertex* call, std::size_t given) {
    Doubt start{&axiom, {}, call == nullptr ? 0 : generations_.at(call) + 1, call};
    Fact fact = axiom.body;
    for (std::size_t i = 0; i < given; ++i)
      fact = with_value(fact, axiom.variables[i], start.values.emplace_back(call->terms[i]));
    find_doubts(fact, start, doubts);
  };
  for (const Axiom* axiom : axioms_) doubt(*axiom, nullptr, 0);
  Seen<std::pair<const Axiom*, Numbers>> begun;
  std::vector<const Model::Entry*> entries;
  for (const Model::Entry& entry : model.entries()) entries.push_back(&entry);
  std::ranges::stable_sort(entries, {},
                           [&](const Model::Entry* entry) { return generations_.at(entry->call); });
  for (const Model::Entry* entry : entries) {
    const auto& [call, operands, value] = *entry;
    const Symbol& symbol = *call->symbol;
    if (symbol.role == Role::bit_xor && reach_.bits > 0 && !has_quotient(*call))
      doubt(store_.xor_in_parts(reach_.bits), call, 2);
    for (const Axiom* axiom : symbol.axioms) {
      if (axiom->given == axiom->variables.size() && symbol.role != Role::defined) continue;
      if (begun
              .emplace(axiom, Numbers(operands.begin(),
                                      operands.begin() + static_cast<std::ptrdiff_t>(axiom->given)))
              .second)
        doubt(*axiom, axiom->given == 0 ? nullptr : call, axiom->given);
    }
  }

  const auto urgency = [](const Doubt& own) { return std::pair(!own.is_broken, own.generation); };
  std::ranges::stable_sort(doubts, {}, urgency);
  Lookup<const Axiom*, std::size_t> added;
  for (const Doubt& own : doubts) {
    const std::size_t most =
        own.is_broken || own.axiom->variables.size() <= own.axiom->given + 1 ? kMostAtOnce : 1;
    if (urgency(own) == urgency(doubts[0]) && added[own.axiom]++ < most)
      add_instance(*own.axiom, own.values, own.generation, own.owner);
  }
  return !doubts.empty();
}

}  // namespace nimber::logic

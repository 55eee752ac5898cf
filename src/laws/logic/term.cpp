#include "laws/logic/term.hpp"

namespace nimber::logic {
namespace {

bool is_older(const Vertex* a, const Vertex* b) { return a->id < b->id; }

void sort_by_age(std::vector<const Vertex*>& vertices) {
  std::ranges::sort(vertices, is_older);
  vertices.erase(std::ranges::unique(vertices).begin(), vertices.end());
}

std::vector<const Vertex*> variables_of(const Terms& terms, const Facts& facts) {
  std::vector<const Vertex*> all;
  const auto add = [&](const Vertex* part) {
    all.insert(all.end(), part->variables.begin(), part->variables.end());
  };
  for (const Term& term : terms) {
    for (const auto& [part, factor] : term.parts) add(part);
  }
  for (const Fact& fact : facts) {
    if (fact.vertex != nullptr) add(fact.vertex);
  }
  sort_by_age(all);
  return all;
}

/// One of the two must vary.
Store& store_of(const Term& a, const Term& b) { return *(a.is_constant() ? b : a).parts[0].first->store; }

Term operation(Role role, const Term& a, const Term& b) {
  Store& store = store_of(a, b);
  return Term::of(store.made({Kind::call, &store.operation(role), {a, b}}));
}

/// For the operands of what does not depend on their order. Constants come last.
bool comes_before(const Term& a, const Term& b) {
  const auto key = [](const Term::Part& part) { return std::pair(part.first->id, part.second); };
  if (a.is_constant() != b.is_constant()) return b.is_constant();
  return a.parts == b.parts ? a.constant < b.constant
                            : std::ranges::lexicographical_compare(a.parts, b.parts, {}, key, key);
}

Term commuting(Role role, const Term& a, const Term& b) {
  return comes_before(b, a) ? operation(role, b, a) : operation(role, a, b);
}

/// The comparison of a term with 0.
Fact compared(Kind kind, Term term) {
  if (term.is_constant()) return Fact::truth(kind == Kind::zero ? term.constant == 0 : term.constant <= 0);
  // A test that was made into a number becomes a test again.
  if (const auto& [only, factor] = term.parts[0]; term.parts.size() == 1 && only->kind == Kind::choice &&
                                                  std::ranges::any_of(only->terms, &Term::is_constant)) {
    const Fact yes = compared(kind, only->terms[0] * factor + term.constant);
    const Fact no = compared(kind, only->terms[1] * factor + term.constant);
    return yes == no      ? yes
           : yes.is(true) ? only->facts[0] | no
           : no.is(true)  ? implies(only->facts[0], yes)
                          : either_way(only->facts[0], yes, no);
  }
  if (term.parts[0].second < 0)
    return kind == Kind::zero ? compared(kind, term * -1) : !compared(kind, 1 - term);
  Integer divisor;
  for (const auto& [part, factor] : term.parts) divisor = common_divisor(divisor, magnitude(factor));
  if (kind == Kind::zero && term.constant % divisor != 0) return Fact::truth(false);
  for (auto& [part, factor] : term.parts) factor = factor / divisor;
  term.constant = ceil_divide(term.constant, divisor);
  Store& store = store_of(term, 0);
  return {store.made({kind, nullptr, {std::move(term)}})};
}

}  // namespace

Term Term::of(const Vertex* vertex) {
  Term term;
  term.parts.emplace_back(vertex, 1);
  return term;
}

const Vertex* Term::vertex() const {
  return parts.size() == 1 && parts[0].second == 1 && constant == 0 ? parts[0].first : nullptr;
}

Integer Term::factor_of(const Term& single) const {
  const auto found = std::ranges::find(parts, single.vertex(), &Part::first);
  return found == parts.end() ? 0 : found->second;
}

Term operator+(const Term& a, const Term& b) {
  Term sum = a.constant + b.constant;
  const auto* other = b.parts.begin();
  for (const Term::Part& own : a.parts) {
    while (other != b.parts.end() && is_older(other->first, own.first)) sum.parts.push_back(*other++);
    const bool is_shared = other != b.parts.end() && other->first == own.first;
    if (Integer factor = is_shared ? own.second + (other++)->second : own.second; factor != 0)
      sum.parts.emplace_back(own.first, std::move(factor));
  }
  sum.parts.insert(sum.parts.end(), other, b.parts.end());
  return sum;
}

Term operator*(Term a, const Integer& factor) {
  if (factor == 0) return 0;
  a.constant *= factor;
  for (auto& [part, own] : a.parts) own *= factor;
  return a;
}

Term Symbol::operator()(Terms given) const {
  if (role == Role::times) return times(given[0], given[1]);
  if (role == Role::quotient) return quotient(given[0], given[1]);
  if (role == Role::remainder) return remainder(given[0], given[1]);
  return Term::of(store->made({Kind::call, this, std::move(given)}));
}

Store::Store(Budget& own_budget) : budget(own_budget), memory_(own_budget) {
  const Term x = variable("x");
  const Term y = variable("y");
  const Term t = variable("t");
  for (const auto& [role, name] : {std::pair(Role::times, "*"), std::pair(Role::quotient, "/"),
                                   std::pair(Role::remainder, "%"), std::pair(Role::bit_xor, "xor")})
    operations_[role] = &add({role, name, this, {x, y}});
  const auto state = [&](Role role, const char* name, Fact body) {
    operations_[role]->axioms.push_back(add({name, {x, y}, body, 2}));
  };
  const Fact divides = equal(x, times(quotient(x, y), y) + remainder(x, y)) & within(remainder(x, y), y);
  state(Role::quotient, "division", implies(below(0, y), divides));
  operations_[Role::remainder]->axioms = operations_[Role::quotient]->axioms;

  const Fact are_natural = at_most(0, x) & at_most(0, y);
  const Term both = bit_xor(x, y);
  state(Role::bit_xor, "xor_size", implies(are_natural, within(both, x + y + 1)));
  const auto lowers = [&](const Term& number) { return below(bit_xor(number, t), number); };
  xor_lowers = add(
      {"xor_lowers", {x, y, t}, implies(are_natural & at_most(0, t) & lowers(both), lowers(x) | lowers(y))});
}

const Axiom& Store::xor_in_parts(int bits) {
  const Axiom*& axiom = xors_in_parts_[bits];
  if (axiom != nullptr) return *axiom;
  const Terms& two = operation(Role::bit_xor).operands;
  const int size = 1 << bits;
  Term last;
  for (int bit = 1; bit < size; bit *= 2) {
    std::array<Facts, 2> has_bit;
    for (std::size_t i = 0; i < 2; ++i) {
      for (int low = bit; low < size; low += 2 * bit)
        has_bit[i].push_back(within(remainder(two[i], size) - low, bit));
    }
    last = last + number_for(!same(any_of(has_bit[0]), any_of(has_bit[1]))) * bit;
  }
  const Term both = bit_xor(two[0], two[1]);
  const Term rest = bit_xor(quotient(two[0], size), quotient(two[1], size));
  return *(axiom = add({"xor_in_parts", two,
                        equal(remainder(both, size), last) & equal(quotient(both, size), rest)}));
}

const Vertex* Store::made(Vertex vertex) {
  constexpr std::size_t kBytesOfVertex = 600;
  budget.spend(8 + 4 * (vertex.terms.size() + vertex.facts.size()));
  const Vertex*& known = known_[{vertex.kind, vertex.symbol, vertex.terms, vertex.facts}];
  if (known != nullptr) return known;
  memory_.add(kBytesOfVertex);
  vertex.store = this;
  vertex.id = vertices_.size();
  vertex.variables = variables_of(vertex.terms, vertex.facts);
  Vertex& own = vertices_.emplace_back(std::move(vertex));
  if (own.symbol != nullptr && own.symbol->role == Role::variable) own.variables = {&own};
  return known = &own;
}

Symbol& Store::add(Symbol symbol) {
  symbol.store = this;
  symbol.id = symbols_.size();
  return symbols_.emplace_back(std::move(symbol));
}

Term Store::placeholder(std::size_t place) {
  while (placeholders_.size() <= place) placeholders_.push_back(variable(placeholders_.empty() ? "i" : "p"));
  return placeholders_[place];
}

Fact at_most(const Term& a, const Term& b) { return compared(Kind::at_most, a - b); }
Fact equal(const Term& a, const Term& b) { return compared(Kind::zero, a - b); }

Fact all_of(const Facts& facts) {
  Facts parts;
  for (const Fact& fact : facts) {
    if (fact.is(false)) return fact;
    if (fact.is(true)) continue;
    const bool is_flat = fact.is_negated || fact.vertex->kind != Kind::all;
    is_flat ? parts.push_back(fact)
            : void(parts.insert(parts.end(), fact.vertex->facts.begin(), fact.vertex->facts.end()));
  }
  std::ranges::sort(parts, {}, [](Fact part) { return std::pair(part.vertex->id, part.is_negated); });
  parts.erase(std::ranges::unique(parts).begin(), parts.end());
  if (std::ranges::adjacent_find(parts, {}, &Fact::vertex) != parts.end()) return Fact::truth(false);
  if (parts.size() < 2) return parts.empty() ? Fact::truth(true) : parts[0];
  Store& store = *parts[0].vertex->store;
  return {store.made({Kind::all, nullptr, {}, std::move(parts)})};
}

Fact any_of(Facts facts) {
  for (Fact& fact : facts) fact = !fact;
  return !all_of(facts);
}

Term choice(Fact test, const Term& yes, const Term& no) {
  if (test.is(true) || yes == no) return yes;
  if (test.is_negated) return choice(!test, no, yes);
  return Term::of(test.vertex->store->made({Kind::choice, nullptr, {yes, no}, {test}}));
}

Term times(const Term& a, const Term& b) {
  for (const auto& [own, other] : {std::pair(&a, &b), std::pair(&b, &a)}) {
    const Vertex* const only =
        own->parts.size() == 1 && !other->is_constant() ? own->parts[0].first : nullptr;
    if (only == nullptr || only->kind != Kind::choice ||
        !std::ranges::all_of(only->terms, &Term::is_constant))
      continue;
    const auto in_case = [&, &factor = *own, &rest = *other](std::size_t i) {
      return rest * (only->terms[i].constant * factor.parts[0].second + factor.constant);
    };
    return choice(only->facts[0], in_case(0), in_case(1));
  }
  return a.is_constant() ? b * a.constant : b.is_constant() ? a * b.constant : commuting(Role::times, a, b);
}

// Each of these has some value for any operands. For a divisor of 0, nothing may depend on which.
Term quotient(const Term& a, const Term& b) {
  if (a.is_constant() && b.is_constant()) return b == 0 ? 0 : a.constant / b.constant;
  return b == 1 ? a : operation(Role::quotient, a, b);
}

Term remainder(const Term& a, const Term& b) {
  if (a.is_constant() && b.is_constant()) return b == 0 ? 0 : a.constant % b.constant;
  return b == 1 ? 0 : operation(Role::remainder, a, b);
}

Term bit_xor(const Term& a, const Term& b) {
  if (a.is_constant() && b.is_constant()) return a.constant ^ b.constant;
  return operation(Role::bit_xor, a, b);
}

Term shortest_xor(const Terms& terms) {
  Terms odd;
  for (Terms open = terms; !open.empty();) {
    const Term next = std::move(open.back());
    open.pop_back();
    if (const Vertex* own = next.vertex();
        own != nullptr && own->symbol != nullptr && own->symbol->role == Role::bit_xor) {
      open.insert(open.end(), own->terms.begin(), own->terms.end());
    } else if (next != 0 && std::erase(odd, next) == 0) {
      odd.push_back(next);
    }
  }
  std::ranges::sort(odd, comes_before);
  Term total = odd.empty() ? 0 : odd[0];
  for (std::size_t i = 1; i < odd.size(); ++i) total = bit_xor(total, odd[i]);
  return total;
}

Rewriter::Rewriter(std::span<const Term> variables, std::span<const Term> values) {
  for (std::size_t i = 0; i < values.size(); ++i) terms_[variables[i].vertex()] = values[i];
}

Term Rewriter::operator()(const Term& term) {
  Term sum = term.constant;
  for (const auto& [part, factor] : term.parts) {
    if (!skips(part) && !terms_.contains(part)) {
      Term own;
      if (part->kind == Kind::call) {
        own = on_call ? on_call(*part->symbol, (*this)(part->terms)) : (*part->symbol)((*this)(part->terms));
      } else if (const Fact test = (*this)(part->facts[0]); test.vertex == nullptr) {
        own = (*this)(part->terms[test.is(true) ? 0 : 1]);
      } else {
        const Terms branches = (*this)(part->terms);
        own = choice(test, branches[0], branches[1]);
      }
      terms_[part] = std::move(own);
    }
    sum = sum + (skips(part) ? Term::of(part) : terms_.at(part)) * factor;
  }
  return sum;
}

Fact Rewriter::operator()(Fact fact) {
  const Vertex* const own = fact.vertex;
  if (own == nullptr || skips(own)) return fact;
  if (!facts_.contains(own)) {
    Facts parts;
    for (const Fact& part : own->facts) {
      if (parts.emplace_back((*this)(part)).is(false)) break;
    }
    const Fact made = own->kind == Kind::all ? all_of(parts) : compared(own->kind, (*this)(own->terms[0]));
    facts_[own] = made;
  }
  return fact.is_negated ? !facts_.at(own) : facts_.at(own);
}

Terms Rewriter::operator()(const Terms& terms) {
  Terms all;
  for (const Term& term : terms) all.push_back((*this)(term));
  return all;
}

void each_vertex(const Terms& terms, const Facts& facts, absl::FunctionRef<void(const Vertex&)> visit) {
  Seen<const Vertex*> seen{nullptr};
  const auto walk = [&](const auto& self, const Terms& own_terms, const Facts& own_facts) -> void {
    const auto enter = [&](const Vertex* vertex) {
      if (!seen.insert(vertex).second) return;
      self(self, vertex->terms, vertex->facts);
      visit(*vertex);
    };
    for (const Fact& fact : own_facts) enter(fact.vertex);
    for (const Term& term : own_terms) {
      for (const auto& [part, factor] : term.parts) enter(part);
    }
  };
  walk(walk, terms, facts);
}

void each_symbol(const Terms& terms, const Facts& facts, absl::FunctionRef<void(const Symbol&)> visit) {
  Seen<const Symbol*> seen{nullptr};
  const auto enter = [&](const auto& self, const Vertex& vertex) -> void {
    if (!seen.insert(vertex.symbol).second) return;
    Facts bodies;
    for (const Axiom* axiom : vertex.symbol->axioms) bodies.push_back(axiom->body);
    each_vertex({}, bodies, [&](const Vertex& inner) { self(self, inner); });
    visit(*vertex.symbol);
  };
  each_vertex(terms, facts, [&](const Vertex& vertex) { enter(enter, vertex); });
}

Terms variables_in(const Terms& terms, const Facts& facts) {
  Terms all;
  for (const Vertex* variable : variables_of(terms, facts)) all.push_back(Term::of(variable));
  return all;
}

bool reads(const Vertex* vertex, const Term& variable) {
  return vertex != nullptr && std::ranges::count(vertex->variables, variable.vertex()) > 0;
}

bool reads(const Term& term, const Term& variable) {
  return std::ranges::any_of(term.parts, [&](const Term::Part& part) { return reads(part.first, variable); });
}

}  // namespace nimber::logic

#include "laws/logic/guesses.hpp"

#include <ranges>

namespace nimber::logic {
namespace {

bool is_ground(const Term& term) {
  return std::ranges::all_of(term.parts,
                             [](const Term::Part& part) { return part.first->variables.empty(); });
}

void add_solutions(const Term& term, const Term& target, const Term& variable, Terms& found);

/// What the term is in the branches of its choices that leave it without variables.
Terms ground_cases(const Term& term) {
  constexpr std::size_t kMost = 4;
  if (is_ground(term)) return {term};
  const Vertex* const own = term.vertex();
  const bool is_xor = own != nullptr && own->symbol != nullptr && own->symbol->role == Role::bit_xor;
  if (own == nullptr || (own->kind != Kind::choice && !is_xor)) return {};
  const Terms left = ground_cases(own->terms[0]);
  Terms cases = is_xor ? Terms() : left;
  for (const Term& right : ground_cases(own->terms[1])) {
    for (const Term& other : is_xor ? left : Terms{0}) {
      if (const Term both = shortest_xor({other, right});
          cases.size() < kMost && std::ranges::count(cases, both) == 0)
        cases.push_back(both);
    }
  }
  return cases;
}

/// Undoes the vertex's own operation.
void add_solutions(const Vertex& vertex, const Term& target, const Term& variable, Terms& found) {
  const Role role = vertex.symbol->role;
  const auto solve = [&](const Term& part, const Term& wanted) {
    add_solutions(part, wanted, variable, found);
  };
  if (role == Role::variable) return std::ranges::count(found, target) > 0 ? void() : found.push_back(target);
  if (role < Role::times || role > Role::bit_xor) return;
  const bool is_in_first = reads(vertex.terms[0], variable);
  const Term& inner = vertex.terms[is_in_first ? 0 : 1];
  const Term& other = vertex.terms[is_in_first ? 1 : 0];
  if (role == Role::remainder && reads(vertex.terms[1], variable)) {
    for (const int divisor : {1, 2}) solve(vertex.terms[1], divisor);
  } else if (role == Role::bit_xor) {
    for (const std::size_t side : {0, 1}) {
      for (const Term& rest :
           reads(vertex.terms[side], variable) ? ground_cases(vertex.terms[1 - side]) : Terms())
        solve(vertex.terms[side], shortest_xor({target, rest}));
    }
  } else if (!is_ground(other)) {
    return;
  } else if (role == Role::times) {
    solve(inner, quotient(target, other));
  } else if (role == Role::quotient && is_in_first) {
    solve(inner, times(target, other));
    solve(inner, times(target, other) + other - 1);
  } else if (const Term near = Rewriter(variable, 0)(inner); role == Role::remainder && is_ground(near)) {
    for (const int turns : {0, -1, 1}) solve(inner, near - remainder(near, other) + target + other * turns);
  }
}

void add_solutions(const Term& term, const Term& target, const Term& variable, Terms& found) {
  constexpr std::size_t kMost = 64;
  const auto varies = [&](const Term::Part& part) { return reads(part.first, variable); };
  if (found.size() >= kMost || std::ranges::none_of(term.parts, varies)) return;
  variable.vertex()->store->budget.spend(16);
  for (const auto& [part, factor] : term.parts) {
    if (part->kind != Kind::choice || !reads(part, variable)) continue;
    for (const Term& branch : part->terms)
      add_solutions(term + (branch - Term::of(part)) * factor, target, variable, found);
    return;
  }
  // Where the variable is in several parts, all but one are taken as they are at 0.
  for (const auto& [part, factor] : term.parts | std::views::filter(varies)) {
    const Term rest = Rewriter(variable, 0)(term - Term::of(part) * factor);
    if (!is_ground(rest)) continue;
    const Term share = (target - rest) * (factor < 0 ? -1 : 1);
    add_solutions(*part, quotient(share, magnitude(factor)), variable, found);
    if (magnitude(factor) > 1) add_solutions(*part, quotient(share, magnitude(factor)) + 1, variable, found);
  }
}

}  // namespace

Terms solutions(const Term& term, const Term& target, const Term& variable) {
  Terms found;
  add_solutions(term, target, variable, found);
  return found;
}

const Guesses::Shape& Guesses::shape_of(Fact fact, const Term& variable) {
  constexpr int kLargestModulus = 12;
  const auto [entry, is_new] = shapes_.try_emplace({fact, variable});
  Shape& shape = entry->second;
  if (!is_new) return shape;
  // The fact is broken inside its bounds, so a comparison that all of its cases have counts from one side.
  const Facts bounds = fact.is_negated && fact.vertex->kind == Kind::all ? fact.vertex->facts : Facts();
  Terms least;
  Terms exact;
  Integer modulus = 1;
  each_vertex({}, {fact}, [&](const Vertex& vertex) {
    if (!reads(&vertex, variable) || vertex.terms.empty() || vertex.kind == Kind::choice) return;
    const Term& first = vertex.terms[0];
    if (vertex.is_fact()) {
      const auto bound = std::ranges::find(bounds, &vertex, &Fact::vertex);
      const bool is_bound = bound != bounds.end() && vertex.kind == Kind::at_most;
      for (int side = 0; side < (vertex.kind == Kind::zero ? 1 : 2); ++side) {
        if (is_bound && bound->is_negated != (side == 1)) continue;
        add_solutions(first, side, variable, shape.turning_points);
        if (vertex.kind == Kind::zero) add_solutions(first, side, variable, exact);
        if (is_bound && first.factor_of(variable) == (side == 1 ? 1 : -1))
          add_solutions(first, side, variable, least);
      }
    } else if (const Role role = vertex.symbol->role; role == Role::unknown || role > Role::bit_xor) {
      // Equal parts of a split cancel.
      for (const Vertex* other : role == Role::unknown && vertex.symbol->span == 0
                                     ? std::span(shape.calls)
                                     : std::span<const Vertex*>()) {
        if (other->symbol == vertex.symbol)
          add_solutions(first - other->terms[0], 0, variable, shape.turning_points);
      }
      shape.calls.push_back(&vertex);
    } else if (role == Role::remainder && vertex.terms[1].is_constant() && first.factor_of(variable) != 0 &&
               vertex.terms[1].constant <= kLargestModulus) {
      modulus = std::max(modulus, vertex.terms[1].constant);
    }
  });
  // An equation says more of the value than a bound does.
  std::ranges::stable_partition(shape.turning_points,
                                [&](const Term& value) { return std::ranges::count(exact, value) > 0; });
  for (Integer step = 1; step < modulus && !least.empty(); ++step)
    add_solutions(variable, least[0] + step, variable, shape.turning_points);
  return shape;
}

std::vector<Guesses::Guess> Guesses::of(Fact fact, const Term& variable, bool is_sought, Model& model) {
  const Shape& shape = shape_of(fact, variable);
  std::vector<Guess> all;
  for (const Vertex* call : shape.calls) {
    for (const Model::Entry* entry : model.calls_of(*call->symbol)) {
      call->store->budget.spend(8);
      bool may_match = true;
      for (std::size_t i = 0; i < call->terms.size(); ++i)
        may_match =
            may_match && model.value_of(call->terms[i]).value_or(entry->operands[i]) == entry->operands[i];
      if (!may_match) continue;
      const auto [known, is_new] = matches_.try_emplace({call, entry->call, variable});
      for (std::size_t i = 0; is_new && i < call->terms.size(); ++i)
        add_solutions(call->terms[i], entry->call->terms[i], variable, known->second);
      for (const Term& value : known->second) all.push_back({value, entry->call});
    }
  }
  const auto is_list = [](const Vertex* call) {
    return call->symbol->role == Role::unknown && call->symbol->span != 0;
  };
  // What a search looks for is hidden in its definition, so any plain number may be meant.
  const auto is_search = [](const Vertex* call) { return call->symbol->role == Role::first; };
  for (const Model::Entry& entry : model.entries()) {
    if (is_sought && entry.call->terms.empty() && entry.call->symbol->role == Role::unknown &&
        std::ranges::any_of(shape.calls, is_search))
      all.push_back({Term::of(entry.call)});
  }
  for (const Term& value : shape.turning_points)
    all.push_back({value, nullptr, std::ranges::any_of(shape.calls, is_list)});
  if (all.empty()) all.push_back({0});
  return all;
}

}  // namespace nimber::logic

#include "laws/logic/plain.hpp"

namespace nimber::logic {
namespace {

/// By a constant, all that differ only by a constant then need just one division.
Term without_offset(const Symbol& division, const Terms& given, int choices_left = 8) {
  const Integer& divisor = given[1].constant;
  division.store->budget.spend(16);
  if (!given[1].is_constant() || divisor < 2 || given[0].is_constant()) return division(given);
  for (const auto& [part, factor] : given[0].parts) {
    if (part->kind != Kind::choice || choices_left == 0) continue;
    Terms cases;
    for (const Term& branch : part->terms)
      cases.push_back(without_offset(division, {given[0] + (branch - Term::of(part)) * factor, divisor},
                                     choices_left - 1));
    return choice(part->facts[0], cases[0], cases[1]);
  }
  Term whole = given[0].constant / divisor;
  Term rest;
  for (const auto& [part, factor] : given[0].parts) {
    const Integer nearest = (factor + (divisor - 1) / 2) / divisor;
    whole = whole + Term::of(part) * nearest;
    rest = rest + Term::of(part) * (factor - nearest * divisor);
  }
  const Integer offset = given[0].constant % divisor;
  const Term left = remainder(rest, divisor);
  const Term carry = offset == 0 ? 0 : divisor == 2 ? left : number_for(at_most(divisor, left + offset));
  return division.role == Role::quotient ? whole + quotient(rest, divisor) + carry
                                         : left + offset - carry * divisor;
}

/// Products are compared by their common factor, which a choice in a divisor would hide.
Term by_cases_of_divisor(const Symbol& division, const Terms& given, int choices_left = 3) {
  for (const auto& [part, factor] : given[1].parts) {
    if (part->kind != Kind::choice || choices_left == 0) continue;
    Terms cases;
    for (const bool holds : {true, false}) {
      Rewriter rewriter;
      rewriter.on_call = [](const Symbol& symbol, Terms operands) { return symbol(std::move(operands)); };
      rewriter.settle(part->facts[0].vertex, holds);
      cases.push_back(by_cases_of_divisor(division, rewriter(given), choices_left - 1));
    }
    return choice(part->facts[0], cases[0], cases[1]);
  }
  return without_offset(division, given);
}

}  // namespace

Instance instance_of(const Axiom& axiom, Terms values) {
  const Fact fact = Rewriter(axiom.variables, values)(axiom.body);
  return {Instance::Source::axiom, fact, &axiom, std::move(values)};
}

Fact simplified(Fact fact, std::vector<Instance>* reasons) {
  Rewriter rewriter;
  rewriter.on_call = [&](const Symbol& symbol, const Terms& given) {
    const Term call = symbol(given);
    if (symbol.is_division()) return by_cases_of_divisor(symbol, given);
    Term shortest = symbol.role == Role::bit_xor ? shortest_xor(given) : call;
    if (shortest != call && reasons != nullptr)
      reasons->push_back({Instance::Source::xors, equal(call, shortest), nullptr, {call, shortest}});
    return shortest;
  };
  return rewriter(fact);
}

}  // namespace nimber::logic

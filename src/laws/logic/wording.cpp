#include "laws/logic/wording.hpp"

#include "laws/formula.hpp"

namespace nimber::logic {
namespace {

Formula formula_of(const Term& term);
Formula formula_of(Fact fact);

Formula formula_of(const Integer& number) { return Formula::name(number.to_string()); }

bool has_role(const Vertex* vertex, Role role) {
  return vertex != nullptr && vertex->symbol != nullptr && vertex->symbol->role == role;
}

/// What is added, and what is taken away.
std::pair<Term, Term> sides_of(const Term& term) {
  Term added = std::max<Integer>(term.constant, 0);
  for (const auto& [part, factor] : term.parts) added = added + Term::of(part) * std::max<Integer>(factor, 0);
  return {added, added - term};
}

/// The term for each index of the call's symbol below the span, as a list. It goes by items where it can.
Formula listing(const Vertex& call, const Term& term, const Term& span) {
  const Symbol& symbol = *call.symbol;
  const std::size_t given = call.terms.size() - (symbol.has_rounds() ? 1 : 0);
  Rewriter here(symbol.operands, {call.terms.data(), given});
  const Term item = call.store->variable("x");
  const Symbol* list = nullptr;
  Rewriter by_item;
  by_item.on_call = [&](const Symbol& own, Terms operands) {
    const bool is_item = own.role == Role::unknown && own.span != 0 && operands == Terms{symbol.index} &&
                         (list == nullptr || list == &own);
    return is_item ? (list = &own, item) : own(std::move(operands));
  };
  const Term of_item = by_item(term);
  if (list == nullptr || reads(of_item, symbol.index)) {
    const Term index = call.store->variable(given == 0 ? "y" : "z");
    return Formula::of("[{} for {} in 0..{}]", formula_of(here(Rewriter(symbol.index, index)(term))),
                       formula_of(index), formula_of(span - 1));
  }
  const Formula items = span == list->span
                            ? Formula::name(list->name)
                            : Formula::of("{}[:{}]", Formula::name(list->name), formula_of(span));
  return of_item == item ? items : Formula::of("[{} for x in {}]", formula_of(here(of_item)), items);
}

Term span_of(const Vertex& call) { return Rewriter(call.symbol->operands, call.terms)(call.symbol->span); }

Formula formula_of_call(const Vertex& call) {
  const Symbol& symbol = *call.symbol;
  if (symbol.role == Role::sum || symbol.role == Role::xor_sum)
    return Formula::applied(symbol.role == Role::sum ? "sum" : "xor",
                            {listing(call, symbol.item, call.terms.back())});
  if (symbol.role == Role::first && symbol.span != -1)
    return Formula::of("leading({}, 0)", listing(call, number_for(symbol.test), span_of(call)));
  if (symbol.role == Role::best)
    return Formula::applied("place_of_max", {listing(call, symbol.item, span_of(call))});
  std::vector<Formula> operands;
  for (const Term& operand : call.terms) operands.push_back(formula_of(operand));
  if (symbol.role == Role::fold) return Formula::applied("f", {operands.back()});
  if (symbol.role >= Role::times && symbol.role <= Role::bit_xor)
    return Formula::of("{} " + symbol.name + " {}", operands[0], operands[1]);
  if (symbol.span == 0 && !operands.empty()) return Formula::applied(symbol.name, operands);
  return operands.empty() ? Formula::name(symbol.name)
                          : Formula::of("{}[{}]", Formula::name(symbol.name), operands.back());
}

Formula formula_of(const Vertex& vertex) {
  if (vertex.kind == Kind::call) return formula_of_call(vertex);
  const Term& yes = vertex.terms[0];
  const Term& no = vertex.terms[1];
  const Fact test = vertex.facts[0];
  if ((yes == 1 && no == 0) || (yes == 0 && no == 1)) return formula_of(yes == 1 ? test : !test);
  for (const bool is_least : {true, false}) {
    if (const Term own = Term::of(&vertex); own == (is_least ? least(yes, no) : greatest(yes, no)) ||
                                            own == (is_least ? least(no, yes) : greatest(no, yes)))
      return Formula::applied(is_least ? "min" : "max", {formula_of(yes), formula_of(no)});
  }
  return Formula::of("{} if {} else {}", formula_of(yes), formula_of(test), formula_of(no));
}

Formula formula_of(const Term& term) {
  Formula sum;
  const auto add = [&](const Integer& factor, const Formula& part) {
    const Formula size = !part                    ? formula_of(magnitude(factor))
                         : magnitude(factor) == 1 ? part
                                                  : Formula::of("{}*{}", formula_of(magnitude(factor)), part);
    sum = sum          ? Formula::of(factor < 0 ? "{} - {}" : "{} + {}", sum, size)
          : factor < 0 ? Formula::of("-{}", size)
                       : size;
  };
  for (const bool is_added : {true, false}) {
    for (const auto& [part, factor] : term.parts) {
      if ((factor > 0) == is_added) add(factor, formula_of(*part));
    }
    if (is_added ? term.constant > 0 : term.constant < 0) add(term.constant, {});
  }
  return sum ? sum : 0;
}

/// "1 <= k <= m", if the two are the bounds of the last variable in them. Else empty.
Formula range_of(Fact lower, Fact upper) {
  const Terms variables = variables_in({}, {lower, upper});
  if (variables.empty() || lower.vertex->kind != Kind::at_most || upper.vertex->kind != Kind::at_most)
    return {};
  const Term& own = variables.back();
  const auto gap = [](Fact bound) {
    return bound.is_negated ? 1 - bound.vertex->terms[0] : bound.vertex->terms[0];
  };
  const Term least = gap(lower) + own;
  const Term most = own - gap(upper);
  if (reads(least, own) || reads(most, own)) return {};
  const bool is_strict = most.constant == -1 && !most.is_constant();
  return Formula::of(is_strict ? "{} <= {} < {}" : "{} <= {} <= {}", formula_of(least), formula_of(own),
                     formula_of(is_strict ? most + 1 : most));
}

Formula formula_of(Fact fact) {
  const Vertex* const own = fact.vertex;
  if (own == nullptr) return fact.is(true) ? 1 : 0;
  if (own->kind == Kind::all) {
    Formula all;
    for (Facts parts = own->facts; !parts.empty();) {
      const Fact part = parts.front();
      parts.erase(parts.begin());
      Formula next = formula_of(fact.is_negated ? !part : part);
      for (std::size_t i = 0; i < parts.size() && !fact.is_negated; ++i) {
        const Formula range = range_of(part, parts[i]);
        if (!range && !range_of(parts[i], part)) continue;
        next = range ? range : range_of(parts[i], part);
        parts.erase(parts.begin() + static_cast<std::ptrdiff_t>(i));
        break;
      }
      all = all ? Formula::of(fact.is_negated ? "{} or {}" : "{} and {}", all, next) : next;
    }
    return all;
  }
  for (const auto& [part, factor] : own->terms[0].parts) {
    if (!has_role(part, Role::first)) continue;
    if (const Fact some = below(Term::of(part), span_of(*part)); some.vertex == own)
      return Formula::of(some == fact ? "any({})" : "not any({})",
                         listing(*part, number_for(part->symbol->test), span_of(*part)));
  }
  const Term gap = own->kind == Kind::at_most && fact.is_negated ? 1 - own->terms[0] : own->terms[0];
  const bool is_strict = own->kind == Kind::at_most && gap.constant == 1;
  const auto [left, right] = sides_of(is_strict ? gap - 1 : gap);
  const bool is_turned = left.is_constant();
  const char* const test = own->kind == Kind::zero ? (fact.is_negated ? "!=" : "==")
                           : is_turned             ? (is_strict ? ">" : ">=")
                           : is_strict             ? "<"
                                                   : "<=";
  return Formula::of(fmt::format("{{}} {} {{}}", test), formula_of(is_turned ? right : left),
                     formula_of(is_turned ? left : right));
}

}  // namespace

std::string text_of(const Term& term) { return formula_of(term).last_line(); }
std::string text_of(Fact fact) { return formula_of(fact).last_line(); }

}  // namespace nimber::logic

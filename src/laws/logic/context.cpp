#include "laws/logic/context.hpp"

#include <absl/cleanup/cleanup.h>

#include "planner/tuning.hpp"

namespace nimber::logic {
namespace {

/// Where a sum comes with two rounds that differ by 1, the later is the earlier and an item.
Term with_single_items(const Term& term) {
  Seen<const Vertex*> calls;
  each_vertex({term}, {}, [&](const Vertex& call) { calls.insert(&call); });
  Rewriter rewriter;
  rewriter.on_call = [&](const Symbol& symbol, Terms given) {
    if (symbol.role == Role::bit_xor) return shortest_xor(given);
    if (symbol.role != Role::sum && symbol.role != Role::xor_sum) return symbol(std::move(given));
    if (given.back() == 0) return Term();
    const Term before = after_rounds(symbol, given, given.back() - 1);
    if (!calls.contains(before.vertex()) && given.back() != 1) return symbol(std::move(given));
    const Term item = Rewriter(symbol.operands, before.vertex()->terms)(symbol.item);
    return given.back() == 1 ? item : symbol.role == Role::sum ? before + item : bit_xor(before, item);
  };
  return rewriter(term);
}

/// The plain comparisons among the parts of a fact that share a number with the call. A sum needs no others.
Facts bounds_in(Fact fact, const Vertex& call) {
  Seen<const Vertex*> own;
  each_vertex(call.terms, {}, [&](const Vertex& part) { own.insert(&part); });
  Facts parts = fact.vertex != nullptr && !fact.is_negated && fact.vertex->kind == Kind::all
                    ? fact.vertex->facts
                    : Facts{fact};
  std::erase_if(parts, [&](Fact part) {
    return part.vertex != nullptr &&
           (part.vertex->kind == Kind::all ||
            std::ranges::none_of(part.vertex->terms[0].parts,
                                 [&](const Term::Part& one) { return own.contains(one.first); }));
  });
  return parts;
}

}  // namespace

const std::optional<Step>& Context::glance_at(Fact fact) {
  const Fact body = implies(all_of(path), fact);
  if (!glances_.contains(body)) {
    Step step = step_for(definitions_.store, {"shortcut", variables_in({}, {body}), body});
    const bool is_proved = !fact.is(false) && prove(definitions_.store, step, {}, {2}, tuning::kGlanceAtFact);
    glances_.emplace(body, is_proved ? std::optional(std::move(step)) : std::nullopt);
  }
  return glances_.at(body);
}

bool Context::follows(Fact fact) {
  if (fact.vertex == nullptr) return fact.is(true);
  const std::optional<Step>& step = glance_at(fact);
  if (step && kept_.insert(step->claim).second) lemmas.push_back(*step);
  return step.has_value();
}

Fact Context::any(const Term& index, const Term& span, Fact test) {
  const Fact some = definitions_.any(index, span, test);
  Facts near;
  each_vertex({}, {test}, [&](const Vertex& part) {
    if (part.kind != Kind::zero || magnitude(part.terms[0].factor_of(index)) != 1) return;
    const Term place = index - part.terms[0] * part.terms[0].factor_of(index);
    if (!reads(place, index)) near.push_back(Rewriter(index, place)(within(index, span) & test));
  });
  return !near.empty() && follows(same(some, any_of(near))) ? any_of(near) : some;
}

Term Context::without_settled_choices(const Term& term) {
  Term sum = term.constant;
  for (const auto& [part, factor] : term.parts) {
    Terms operands;
    if (part->kind == Kind::call) {
      for (const Term& operand : part->terms) operands.push_back(without_settled_choices(operand));
      sum = sum + (*part->symbol)(operands)*factor;
      continue;
    }
    const Fact test = part->facts[0];
    const auto branch = [&, &own = *part](bool holds) {
      const absl::Cleanup leave = [&] { path.pop_back(); };
      path.push_back(holds ? test : !test);
      return without_settled_choices(own.terms[holds ? 0 : 1]);
    };
    const std::optional<bool> settled = glance_at(test)    ? true
                                        : glance_at(!test) ? std::optional(false)
                                                           : std::nullopt;
    const Term first = branch(settled.value_or(true));
    const Term second = settled ? first : branch(false);
    // A branch is often just a special case of the other.
    const bool is_second = first == second || glance_at(implies(test, equal(first, second)));
    sum = sum + (is_second                                ? second
                 : glance_at(test | equal(first, second)) ? first
                                                          : choice(test, first, second)) *
                    factor;
  }
  return sum;
}

Term Context::plainest(const Vertex& call) {
  const Symbol& symbol = *call.symbol;
  if (!forms_.contains(&symbol)) {
    const std::optional<ClosedForm>& form = forms_[&symbol] =
        closed_form_of(definitions_, call, path, plain_folds_);
    if (form) lemmas.push_back(form->lemma);
    if (!form && symbol.role == Role::fold && symbol.operands.size() == 1) plain_folds_.push_back(&symbol);
  }
  const std::optional<ClosedForm>& form = forms_.at(&symbol);
  if (!form) return Term::of(&call);
  const absl::Cleanup restore = [&, whole = path] { path = whole; };
  if (symbol.role != Role::fold) path = bounds_in(all_of(path), call);
  const std::pair key(&call, all_of(path));
  if (const auto known = plain_calls_.find(key); known != plain_calls_.end()) return known->second;

  Rewriter here(symbol.operands, call.terms);
  const Term plain = with_single_items(
      without_settled_choices(choice(here(form->holds_where), here(form->value), Term::of(&call))));
  const Fact body = implies(key.second, equal(Term::of(&call), plain));
  Step lemma = step_for(definitions_.store, {"shortcut", variables_in({Term::of(&call)}, {body}), body});
  lemma.used = {
      instance_of(*form->lemma.claim, Rewriter(lemma.claim->variables, lemma.unknowns)(call.terms))};
  const bool is_proved = prove(definitions_.store, lemma, {}, {2}, tuning::kClosedForm);
  if (is_proved) links.push_back(lemmas.emplace_back(std::move(lemma)).claim);
  return plain_calls_[key] = is_proved ? plain : Term::of(&call);
}

Term Context::plainest(const Term& term) {
  Rewriter rewriter;
  rewriter.on_call = [&](const Symbol& symbol, Terms given) {
    const Term call = symbol(std::move(given));
    return symbol.has_rounds() ? plainest(*call.vertex()) : call;
  };
  return rewriter(term);
}

}  // namespace nimber::logic

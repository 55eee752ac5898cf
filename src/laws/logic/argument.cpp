#include "laws/logic/argument.hpp"

#include "planner/tuning.hpp"

namespace nimber::logic {
namespace {

/// Leaves out the lemmas that the last step does not rest on.
Argument pruned(Argument whole) {
  Seen<const Axiom*> needed{whole.steps.back().claim};
  for (auto step = whole.steps.rbegin(); step != whole.steps.rend(); ++step) {
    for (const Instance& instance :
         needed.contains(step->claim) ? std::span(step->used) : std::span<Instance>())
      needed.insert(instance.axiom);
  }
  std::erase_if(whole.steps, [&](const Step& step) { return !needed.contains(step.claim); });
  return whole;
}

/// The last bits that the remainders in the assumptions look at.
int bits_read_by(const Axioms& assumed) {
  constexpr int kMost = 4;
  Facts facts;
  for (const Axiom* axiom : assumed) facts.push_back(axiom->body);
  int bits = 0;
  each_vertex({}, facts, [&](const Vertex& call) {
    if (call.symbol == nullptr || call.symbol->role != Role::remainder || !call.terms[1].is_constant())
      return;
    while (bits < kMost && call.terms[1].constant % (2 << bits) == 0) ++bits;
  });
  return bits;
}

/// A lemma for each case, which says that it cannot happen. None unless all are proved.
std::vector<Step> refuted_cases(Store& store, const Axioms& assumed, const Facts& tests) {
  constexpr std::uint64_t kMostStarts = 4;
  std::vector<Step> lemmas;
  for (std::size_t ways = 0; !tests.empty() && ways < std::size_t{1} << tests.size(); ++ways) {
    Facts own;
    for (const Fact& test : tests) own.push_back((ways >> own.size()) % 2 == 0 ? test : !test);
    Step& lemma = lemmas.emplace_back(step_for(store, {"case", {}, !all_of(own)}));
    lemma.is_plain = true;
    // An unlucky start can take far longer than several others.
    for (std::uint64_t seed = 1; !prove(store, lemma, assumed, {2, 0, seed}, tuning::kRefutationOfCase);
         ++seed) {
      if (seed == kMostStarts) return {};
    }
  }
  return lemmas;
}

}  // namespace

Terms unknowns_for(const Terms& variables) {
  Terms unknowns;
  for (const Term& variable : variables)
    unknowns.push_back(variable.vertex()->store->unknown(variable.vertex()->symbol->name));
  return unknowns;
}

Step step_for(Store& store, Axiom claim, std::optional<Induction> induction) {
  if (induction)
    claim.body =
        implies(at_most(0, (claim.variables.back() - induction->bound) * induction->direction), claim.body);
  const Terms unknowns = unknowns_for(claim.variables);
  return {store.add(std::move(claim)), unknowns, std::move(induction)};
}

Terms values_before(const Step& step) {
  Terms values = step.unknowns;
  values.back() = values.back() - step.induction.value().direction;
  return values;
}

bool prove(Store& store, Step& step, const Axioms& known, Refuter::Reach reach, Steps most) {
  bool is_proved = false;
  store.budget.finishes_within(most, [&] {
    Refuter refuter(store, reach);
    for (const Axiom* axiom : known) refuter.assume(*axiom);
    refuter.assume(!Rewriter(step.claim->variables, step.unknowns)(step.claim->body));
    for (const Instance& hint : step.used) refuter.assume(*hint.axiom, hint.values);
    if (step.induction)
      refuter.assume(Rewriter(step.claim->variables, values_before(step))(step.claim->body));
    if (!refuter.refutes()) return;
    step.used = refuter.instances_used();
    is_proved = true;
  });
  return is_proved;
}

std::optional<Argument> refute(Store& store, const Axioms& assumed, Effort effort, const Facts& tests) {
  Argument argument{assumed};
  Step last = step_for(store, {"contradiction", {}, Fact::truth(false)});
  const auto are_enough = [&](const std::vector<Step>& lemmas, bool is_deep) {
    Axioms known = assumed;
    for (const Step& lemma : lemmas) known.push_back(lemma.claim);
    argument.steps = lemmas;
    return is_deep ? prove(store, last, known, {6, bits_read_by(assumed)}, tuning::kDeepRefutation)
                   : prove(store, last, known, {2}, tuning::kQuickRefutation);
  };
  const auto is_so_by_cases = [&] {
    const std::vector<Step> cases = refuted_cases(store, assumed, tests);
    return !cases.empty() && are_enough(cases, false);
  };
  if (!are_enough({}, false) && !is_so_by_cases() &&
      (effort == Effort::glance || !seek_invariants(store, assumed, effort, are_enough)))
    return std::nullopt;
  argument.steps.push_back(std::move(last));
  return pruned(std::move(argument));
}

}  // namespace nimber::logic

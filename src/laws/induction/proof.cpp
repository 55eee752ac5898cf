// What a proof needs of the rules alone: that they have no error, and that play ends.
#include "laws/induction/proof.hpp"

#include "language/front/compiler.hpp"
#include "laws/automata/automaton.hpp"
#include "laws/compiled_formula.hpp"

namespace nimber::induction {

Proof::Proof(const ProgramPointer& rules, Scope own_scope, Budget& budget)
    : original(rules), scope(std::move(own_scope)), work(budget) {
  if (scope.misere && rules->has_splits())
    throw automata::Unprovable(tr("values do not decide a sum in misere play"));
  if (scope.is_from_starts && !scope.where.empty())
    throw std::logic_error("a law of starts has no further condition");
  if (scope.has_limits) givens.add_inputs(*rules->problem, work);
  ParameterValues open;
  for (const std::string& name : scope.parameters) {
    givens.add_parameter(name, work);
    open[name];
  }
  if (!scope.condition.empty()) givens.limits.push_back(holds_at(scope.condition, Values(rules->arity())));
  work.path = {all_of(givens.limits)};
  limits_ = {work.store.add({"limits", {}, work.path[0]})};
  if (scope.is_from_starts) read_start();

  game.emplace(open.empty() ? rules : with_parameters(*rules, open, budget), givens, work);
  const std::vector<Hazard> hazards = std::exchange(work.hazards, {});
  rule_out(game->hazards_of_existing, limits_, obligations);
  standing_ = limits_;
  standing_.push_back(work.store.add({"is_position", {}, game->exists}));
  if (std::ranges::count(rules->vocabulary.kinds, FieldKind::set) > 0)
    std::ranges::copy(game->orders, std::back_inserter(standing_));
  if (scope.is_from_starts) guess_invariants();
  if (!scope.where.empty()) {
    holds_at(scope.where, game->position);
    rule_out(std::exchange(work.hazards, {}), standing_, obligations);
    invariants.push_back({[this](const Values& fields) {
      const Fact holds = holds_at(scope.where, fields);
      work.hazards.clear();
      return holds;
    }});
  }
  keep_invariants();
  if (!scope.where.empty() && !invariants.back().stays)
    throw automata::Unprovable(tr("play may leave the positions that the law speaks of"));
  rule_out(hazards, standing_, obligations);
  ending_ = prove_ending([](const Line&, const Values&) { return Fact::truth(true); });
}

Fact Proof::holds_at(const std::string& text, const Values& fields) {
  Vocabulary variables = original->vocabulary;
  for (const std::string& name : scope.parameters) {
    if (!givens.values.at(name).list) variables.add_parameter(name);
  }
  return !equal(value_of({text, Said::loss, std::move(variables)}, fields, {}), 0);
}

Term Proof::value_of(const LawText& text, const Values& fields, Fact given, bool is_at_start) {
  const std::vector<std::string>& names = text.variables.coordinates;
  ProgramPointer& program = programs_[fmt::format("{}:{}", fmt::join(names, ","), text.text)];
  if (!program) program = compile_law(text.text, text.variables, work.store.budget);
  Reader reader(program, work);
  for (std::size_t i = 0; i < names.size(); ++i) {
    const bool is_field = text.has_position && i < original->arity();
    const std::optional<Value> own = is_field      ? fields[i]
                                     : is_at_start ? std::nullopt
                                                   : input_at(names[i], fields);
    reader.bind(program->coordinates[i], own ? *own : givens.values.at(names[i]));
  }
  Term value;
  reading(reader, work, {given}, [&] { value = reader.value(*program->formulas[0]).number; });
  return value;
}

/// A law that is one call of a recursion may have a constant of the start in it. That stands for its
/// coordinate.
Term Proof::result_at(const LawText& text, const Values& fields, Fact given) {
  Term value = value_of(text, fields, given);
  if (!work.recursions.empty() && scope.is_from_starts && original->is_all_numbers()) {
    std::vector<const logic::Vertex*> calls;
    logic::each_vertex({value_of(text, game->position, {})}, {}, [&](const logic::Vertex& call) {
      if (call.symbol != nullptr && call.symbol->role >= logic::Role::sum) calls.push_back(&call);
    });
    logic::Rewriter along_play;
    along_play.on_call = [&](const logic::Symbol& symbol, Terms operands) {
      for (std::size_t i = 0;
           symbol.role == logic::Role::defined && i < std::min(operands.size(), start.size()); ++i) {
        if (start[i].number.is_constant() && calls[0]->terms[i] == start[i].number)
          operands[i] = fields[i].number;
      }
      return symbol(std::move(operands));
    };
    if (calls.size() == 1 && calls[0]->symbol->role == logic::Role::defined) value = along_play(value);
  }
  return text.said == Said::loss ? choice(equal(value, 0), 1, -1) : value;
}

Obligation Proof::require(Obligation::Kind kind, logic::Axioms assumed, const logic::Axiom* denied,
                          std::string_view failure) {
  if (denied != nullptr) assumed.push_back(denied);
  std::optional<logic::Argument> argument = refute(work.store, assumed, logic::Effort::whole, cases_);
  if (argument) return {kind, std::move(*argument)};
  unrefuted = std::move(assumed);
  throw automata::Unprovable(std::string(failure));
}

void Proof::rule_out(const std::vector<Hazard>& hazards, const logic::Axioms& assumed,
                     std::vector<Obligation>& out) {
  logic::Seen<Fact> seen;
  for (const auto& [where, cause] : hazards) {
    if (seen.insert(where).second)
      out.push_back(require(Obligation::Kind::no_error, assumed,
                            denial(work, "fails", logic::variables_in({}, {where}), !where),
                            tr("it may be that {}", cause)));
  }
}

std::optional<Descent> Proof::prove_ending(absl::FunctionRef<Fact(const Line&, const Values&)> matters) {
  std::vector<Transition> transitions;
  for (const Line& line : game->lines) {
    for (const Values& part : line.parts)
      transitions.push_back({line.variables, line.guard & matters(line, part), part});
  }
  return prove_descent(game->position, original->vocabulary.signed_fields, transitions, standing_, givens,
                       work);
}

}  // namespace nimber::induction

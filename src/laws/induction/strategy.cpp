// The argument that some move is good enough refutes "none is", and names the moves that it tries. At a real
// position one of those must be good. If a lemma tries it, that is at the place where the lemma first fails.
#include "laws/induction/uses.hpp"
#include "laws/logic/evaluator.hpp"

namespace nimber::induction {
namespace {

/// False if the lemma holds, or cannot be computed.
bool set_to_first_failure(const logic::Step& step, std::size_t longest, logic::Evaluator& evaluator) {
  if (!step.induction || step.unknowns.size() != 1) return step.unknowns.empty();
  const Term holds = number_for(step.claim->body);
  std::optional<Integer> place = evaluator.value_of(step.induction->bound);
  for (std::size_t i = 0; place && i <= longest; ++i, *place += step.induction->direction) {
    if (evaluator.value_of(holds, step.claim->variables[0], *place) != Integer(0)) continue;
    evaluator.set(*step.unknowns[0].vertex()->symbol, {&*place, 1});
    return true;
  }
  return false;
}

std::optional<Numbers> numbers_of(const Value& field, logic::Evaluator& evaluator) {
  if (!field.list) {
    const std::optional<Integer> number = evaluator.value_of(field.number);
    return number ? std::optional(Numbers{*number}) : std::nullopt;
  }
  const List& list = field.list->is_sorted ? field.list->in_any_order() : *field.list;
  const std::optional<Integer> span = evaluator.value_of(list.span);
  if (!span || list.item.list) return std::nullopt;
  const Term has = number_for(list.has);
  Numbers items;
  for (Integer i = 0; i < *span; ++i) {
    const std::optional<Integer> is_there = evaluator.value_of(has, list.index, i);
    const std::optional<Integer> item =
        is_there == Integer(1) ? evaluator.value_of(list.item.number, list.index, i) : is_there;
    if (!item) return std::nullopt;
    if (*is_there == 1) items.push_back(*item);
  }
  if (field.list->is_sorted) std::ranges::sort(items);
  return items;
}

}  // namespace

void each_tried_move(
    const Obligation& obligation,
    absl::FunctionRef<void(const logic::Step&, const Moves&, const logic::Instance&)> visit) {
  const auto denials = std::span(obligation.argument.assumed).last(obligation.moves.size());
  for (const logic::Step& step : obligation.argument.steps) {
    for (const logic::Instance& instance : step.used) {
      if (const auto line = std::ranges::find(denials, instance.axiom); line != denials.end())
        visit(step, obligation.moves[line - denials.begin()], instance);
    }
  }
}

std::optional<Move> move_by_proof(Proof& proof, StateView state, const Integer& target) {
  const std::vector<FieldKind>& kinds = proof.original->vocabulary.kinds;
  if (std::ranges::any_of(kinds, has_rows)) return std::nullopt;
  logic::Evaluator evaluator;
  const auto fields = fields_of(state, kinds);
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    const Value& field = proof.game->position[i];
    evaluator.set(*(field.list ? field.list->item : field).number.vertex()->symbol, fields[i]);
  }
  for (const std::string& name : proof.scope.parameters) {
    const Integer number = proof.original->find_parameter(name)->node->value;
    evaluator.set(*proof.givens.values.at(name).number.vertex()->symbol, {&number, 1});
  }
  if (proof.law->said == Said::value) evaluator.set(*proof.target.vertex()->symbol, {&target, 1});

  std::optional<Move> found;
  const auto try_move = [&](const logic::Step& step, const Moves& moves, const logic::Instance& instance) {
    if (found || !set_to_first_failure(step, state.size(), evaluator) ||
        evaluator.truth_of(instance.fact) != false)
      return;
    logic::Rewriter chosen(moves.line.variables, instance.values);
    const std::optional<Word> gain = evaluator.value_of(chosen(moves.line.gain)).value_or(0).to_int64();
    Move move;
    move.gain = gain.value_or(0);
    for (const Values& part : moves.line.parts) {
      State& after = move.after.emplace_back();
      for (std::size_t i = 0; i < kinds.size(); ++i) {
        const std::optional<Numbers> numbers = numbers_of(rewritten(part[i], chosen), evaluator);
        if (!numbers || !gain) return;
        append_field(*numbers, kinds, i, after);
      }
    }
    found = std::move(move);
  };
  for (const Obligation& obligation : proof.obligations) {
    if (obligation.kind == Obligation::Kind::has_best_move) each_tried_move(obligation, try_move);
  }
  return found;
}

}  // namespace nimber::induction

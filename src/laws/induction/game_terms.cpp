#include "laws/induction/game_terms.hpp"

#include <absl/cleanup/cleanup.h>

#include "laws/automata/automaton.hpp"

namespace nimber::induction {

void reading(Reader& reader, Workspace& work, const Facts& conditions, absl::FunctionRef<void()> read) try {
  const absl::Cleanup restore = [&, outer = work.path] { work.path = outer; };
  work.path.insert(work.path.end(), conditions.begin(), conditions.end());
  read();
} catch (const Beyond& beyond) {
  throw automata::Unprovable(reader.placed(beyond));
}

GameTerms::GameTerms(ProgramPointer own_rules, const Givens& givens, Workspace& work)
    : rules(std::move(own_rules)), givens_(givens), work_(work) {
  for (std::size_t i = 0; i < rules->arity(); ++i) {
    const Node& coordinate = *rules->coordinates[i];
    Value& field = position.emplace_back(
        any_value(std::string(coordinate.name), coordinate.type, !coordinate.is_signed, work));
    const FieldKind kind = rules->vocabulary.kinds[i];
    if (kind != FieldKind::multiset && kind != FieldKind::set) continue;
    List list = *field.list;
    list.is_sorted = true;
    const Term early = work.store.variable("i");
    const Term late = work.store.variable("j");
    const Fact ascends = at_most(list.at(early).number + (kind == FieldKind::set), list.at(late).number);
    orders.push_back(work.store.add({fmt::format("{}_ascends", coordinate.name),
                                     {early, late},
                                     implies(within(early, late) & below(late, list.span), ascends)}));
    field = as_value(std::move(list));
  }
  exists = meets_requirements(position);
  if (rules->is_partizan())
    exists =
        exists & at_most(position.emplace_back(any_value("right_moves", Type::number, true, work)).number, 1);
  hazards_of_existing = std::exchange(work.hazards, {});
  work.path.push_back(exists);
  static_cast<Turn&>(*this) = turn_at(position);
}

/// In a partizan game, the mover is that of the position.
Turn GameTerms::turn_at(const Values& fields, bool has_lines) {
  Turn turn;
  Reader reader = reader_at(fields);
  for (const EndRule& end : rules->end_rules) {
    reading(reader, work_, {turn.goes_on}, [&] {
      const Fact is_met = reader.holds(*end.condition);
      turn.ends.push_back(turn.goes_on & is_met);
      turn.goes_on = turn.goes_on & !is_met;
    });
  }
  for (std::size_t rule = 0; has_lines && rule < rules->move_rules.size(); ++rule)
    turn.lines.push_back(line_of(rule, turn.goes_on, reader));
  return turn;
}

Reader GameTerms::reader_at(const Values& fields) {
  Reader reader(rules, work_);
  for (std::size_t i = 0; i < rules->arity(); ++i) reader.bind(rules->coordinates[i], fields[i]);
  for (const RuleParameter& parameter : rules->parameters) {
    if (parameter.node->op == Op::variable) reader.bind(parameter.node, givens_.values.at(parameter.name));
  }
  return reader;
}

Fact GameTerms::meets_requirements(const Values& fields) {
  Reader reader = reader_at(fields);
  Fact all = Fact::truth(true);
  for (const auto& requirement : rules->requirements)
    reading(reader, work_, {all}, [&] { all = all & reader.holds(*requirement.first); });
  return all;
}

Fact GameTerms::is_natural(const Value& field, Reader& reader) {
  if (!field.list) return at_most(0, field.number);
  const List& list = field.list->in_any_order();
  const Fact is_item = within(list.index, list.span) & list.has;
  const Fact item_is_natural = is_natural(list.item, reader);
  return reader.follows(implies(is_item, item_is_natural))
             ? Fact::truth(true)
             : !work_.context.any(list.index, list.span, list.has & !item_is_natural);
}

Line GameTerms::line_with_subset(std::size_t rule, std::function<Fact(const Term&)> test) {
  Reader reader = reader_at(position);
  reader.guessed_subset = std::move(test);
  return line_of(rule, goes_on, reader);
}

Line GameTerms::line_of(std::size_t rule, Fact is_on, Reader& reader) {
  const MoveRule& moves = rules->move_rules[rule];
  Line line{rule};
  const auto outer = std::ssize(work_.path);
  reader.offset = moves.offset;
  reader.has_chosen_subset = false;
  reading(reader, work_, {is_on}, [&] {
    if (moves.side) work_.path.push_back(equal(position.back().number, *moves.side == Side::right));
    if (!moves.part_clauses.empty()) throw Beyond{tr("a split into any number of parts")};
    reader.choose(moves.clauses, line.variables);
    for (std::size_t first = 0; first < moves.coordinates.size(); first += rules->arity()) {
      Values& fields = line.parts.emplace_back();
      for (std::size_t i = 0; i < rules->arity(); ++i)
        fields.push_back(reader.value(*moves.coordinates[first + i]));
      for (const OnNegative meaning : {OnNegative::no_move, OnNegative::error}) {
        for (std::size_t i = 0; i < fields.size(); ++i) {
          if (moves.on_negative[first + i] != meaning) continue;
          const Fact holds = is_natural(fields[i], reader);
          meaning == OnNegative::no_move ? work_.path.push_back(holds)
                                         : reader.fail(!holds, tr("a move to a negative number"));
        }
      }
      if (const Fact holds = meets_requirements(fields); !reader.follows(holds)) work_.path.push_back(holds);
      if (rules->is_partizan()) fields.push_back({1 - position.back().number});
    }
    if (moves.gain != nullptr) line.gain = reader.value(*moves.gain).number;
    line.guard = logic::all_of({work_.path.begin() + outer, work_.path.end()});
  });
  line.has_subset = reader.has_chosen_subset;
  return line;
}

}  // namespace nimber::induction

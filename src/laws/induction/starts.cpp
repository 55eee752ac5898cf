// What holds at each start of a problem, and how much of that play keeps.
#include <absl/cleanup/cleanup.h>

#include "laws/automata/automaton.hpp"
#include "laws/induction/proof.hpp"

namespace nimber::induction {

void Proof::read_start() {
  const ProblemProgram& problem = *original->problem;
  Reader reader = givens.reader_of(problem, work);
  reading(reader, work, {}, [&] {
    for (const Node* field : problem.start.nodes) start.push_back(reader.value(*field));
  });
  rule_out(std::exchange(work.hazards, {}), limits_, obligations);
}

/// A parameter stays what it is. Of the others, the start may have a copy, perhaps sorted, or just its
/// length.
std::optional<Value> Proof::input_at(std::string_view name, const Values& fields) {
  if (!scope.is_from_starts) return std::nullopt;
  const Value& input = givens.values.at(std::string(name));
  const auto is_copy = [](const Value& field, const Value& of) {
    return field == of || (of.list && field.list && field.list->bag == of.list);
  };
  for (std::size_t i = 0; i < start.size(); ++i) {
    if (is_copy(start[i], input) && (!input.list || std::ranges::count(scope.parameters, name) == 0))
      return fields[i];
  }
  for (const InputField& other : original->problem->inputs) {
    const bool is_size =
        !other.is_number() && other.sizes[0]->op == Op::coordinate && other.sizes[0]->name == name;
    for (std::size_t i = 0; is_size && std::ranges::count(scope.parameters, name) == 0 && i < start.size();
         ++i) {
      if (is_copy(start[i], givens.values.at(std::string(other.name()))))
        return Value{work.context.plainest(work.lists.length(*fields[i].list))};
    }
  }
  return std::nullopt;
}

/// They come from the limits of the inputs, and from what turns and small counters are like.
void Proof::guess_invariants() {
  const auto add = [&](std::function<Fact(const Values&)> at) { invariants.push_back({std::move(at)}); };
  for (std::size_t i = 0; i < start.size(); ++i) {
    const auto add_for_numbers = [&](const std::function<Fact(const Term&)>& holds) {
      add([=, this](const Values& fields) {
        return fields[i].list
                   ? !work.lists.any(*fields[i].list, [&](const Value& item) { return !holds(item.number); })
                   : holds(fields[i].number);
      });
    };
    if (start[i].list && (start[i].list->item.list || is_text(original->vocabulary.kinds[i]))) continue;
    add_for_numbers([](const Term& number) { return at_most(1, number); });
    if (!start[i].list && !start[i].number.is_constant()) continue;
    for (const int most : {1, 2})
      add_for_numbers([most](const Term& number) { return at_most(number, most); });
    if (!start[i].list)
      add_for_numbers([first = start[i].number](const Term& number) { return equal(number, first); });
  }
  // A counter may be 0 only before the first move.
  for (std::size_t i = 0; i < start.size(); ++i) {
    for (std::size_t j = 0; j < start.size(); ++j) {
      if (i == j || start[i].list || start[j].list || !start[i].number.is_constant() ||
          !start[j].number.is_constant())
        continue;
      add([=, this](const Values& fields) {
        return implies(equal(fields[i].number, start[i].number), equal(fields[j].number, start[j].number));
      });
    }
  }
  const ProblemProgram& problem = *original->problem;
  for (const InputField& input : problem.inputs) {
    const auto add_as_read = [&](const std::function<Fact(Reader&)>& read) {
      add([=, this, &problem](const Values& fields) {
        Reader reader = givens.reader_of(problem, work);
        for (const InputField& other : problem.inputs) {
          if (std::optional<Value> own = input_at(other.name(), fields))
            reader.bind(other.variable, std::move(*own));
        }
        Fact holds;
        reading(reader, work, {}, [&] { holds = read(reader); });
        return holds;
      });
    };
    if (input.condition != nullptr)
      add_as_read([&input](Reader& reader) { return reader.holds(*input.condition); });
    const Node& domain = *input.domains[0];
    if (input.is_number() && domain.op == Op::range && domain.right().uses_position)
      add_as_read([&](Reader& reader) {
        return at_most(reader.value(*input.variable).number, reader.value(domain.right()).number);
      });
  }

  logic::Seen<Fact> seen{Fact::truth(true)};
  std::erase_if(invariants, [&](const Invariant& guess) {
    const absl::Cleanup restore = [&, outer = work.path] { work.path = outer, work.hazards.clear(); };
    try {
      if (!seen.insert(guess.at(game->position)).second) return true;
      work.path.resize(1);
      logic::Axioms assumed = limits_;
      assumed.push_back(denial(work, "not_at_start", {}, guess.at(start)));
      std::optional<logic::Argument> argument =
          work.hazards.empty() ? refute(work.store, assumed, logic::Effort::glance) : std::nullopt;
      if (argument) obligations.push_back({Obligation::Kind::start, std::move(*argument)});
      return !argument;
    } catch (const automata::Unprovable&) {
      return true;
    } catch (const Beyond&) {
      return true;
    }
  });
}

/// They are assumed together, and each that a move can break is dropped.
void Proof::keep_invariants() {
  std::vector<Obligation> reasons;
  const auto is_kept = [&](const Invariant& invariant, const Line& line, const Values& part) {
    const absl::Cleanup restore = [&] { work.path.pop_back(), work.hazards.clear(); };
    work.path.push_back(line.guard);
    logic::Axioms assumed = standing_;
    try {
      assumed.push_back(
          denial(work, "breaks_invariant", line.variables, implies(line.guard, invariant.at(part))));
    } catch (const automata::Unprovable&) {
      return false;
    } catch (const Beyond&) {
      return false;
    }
    std::optional<logic::Argument> argument =
        work.hazards.empty() ? refute(work.store, assumed, logic::Effort::glance) : std::nullopt;
    if (argument) reasons.push_back({Obligation::Kind::stays, std::move(*argument)});
    return argument.has_value();
  };
  for (bool has_dropped = !invariants.empty(); has_dropped;) {
    Facts all;
    for (const Invariant& invariant : invariants)
      all.push_back(invariant.stays ? invariant.at(game->position) : Fact::truth(true));
    if (!work.hazards.empty()) throw automata::Unprovable(tr("it may be that {}", work.hazards[0].cause));
    standing_.push_back(work.store.add({"invariant", {}, all_of(all)}));
    reasons.clear();
    has_dropped = false;
    for (Invariant& invariant : invariants) {
      for (const Line& line : game->lines) {
        if (!invariant.stays || std::ranges::all_of(line.parts, [&](const Values& part) {
              return is_kept(invariant, line, part);
            }))
          continue;
        invariant.stays = false;
        has_dropped = true;
      }
    }
    if (has_dropped) standing_.pop_back();
  }
  std::ranges::move(reasons, std::back_inserter(obligations));
}

}  // namespace nimber::induction

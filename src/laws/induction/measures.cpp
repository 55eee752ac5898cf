#include "laws/induction/measures.hpp"

#include <absl/cleanup/cleanup.h>

#include "laws/logic/wording.hpp"

namespace nimber::induction {
namespace {

using logic::Symbol;

/// Nothing can be lowered for ever.
struct Measure {
  struct Change {
    Fact lowers;
    Fact keeps;
  };

  std::string name;
  std::function<Change(const Values& after)> change_to;
};

class MeasureList {
 public:
  MeasureList(const Values& before, Workspace& work) : before_(before), work_(work) {}

  /// Unless it is known to be natural, it counts only from 0 on.
  void add(bool is_natural, const std::function<Term(const Values&)>& size, std::string name = {}) {
    const Term old = size(before_);
    if (!seen_.insert(old).second) return;
    all.push_back({name.empty() ? logic::text_of(old) : std::move(name), [=](const Values& after) {
                     const Term now = size(after);
                     return Measure::Change{below(now, old) & (Fact::truth(is_natural) | at_most(0, old)),
                                            equal(now, old)};
                   }});
  }

  /// Lists of one length, in the order of a dictionary that reads them from one end.
  void add_order(std::size_t field, bool is_from_end) {
    const List& old = *before_[field].list;
    const std::string list = old.item.number.vertex()->symbol->name;
    all.push_back({is_from_end ? tr("the last item of {} that it changes", list)
                               : tr("the first item of {} that it changes", list),
                   [&work = work_, field, is_from_end, &old](const Values& after) {
                     const List& now = *after[field].list;
                     if (!now.is_dense()) return Measure::Change{Fact::truth(false), Fact::truth(false)};
                     const auto gap = [&](const Term& i) {
                       const Term place = is_from_end ? old.span - 1 - i : i;
                       return now.at(place).number - old.at(place).number;
                     };
                     const Term first =
                         work.definitions.first(old.index, old.span, !equal(gap(old.index), 0));
                     const Fact is_as_long = equal(now.span, old.span);
                     return Measure::Change{is_as_long & below(first, old.span) & below(gap(first), 0),
                                            is_as_long & equal(first, old.span)};
                   }});
  }

  std::vector<Measure> all;

 private:
  const Values& before_;
  Workspace& work_;
  logic::Seen<Term> seen_;
};

std::vector<Measure> measures_for(const Values& before, const std::vector<std::size_t>& signs,
                                  const Facts& guards, const Givens& givens, Workspace& work) {
  constexpr std::size_t kMost = 40;
  MeasureList measures(before, work);
  std::vector<std::size_t> numbers;
  std::vector<std::size_t> lists;
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (!before[i].list || !before[i].list->item.list) (before[i].list ? lists : numbers).push_back(i);
  }
  const auto total_of = [&work](std::size_t field, std::function<Term(const Value&)> size) {
    return [&work, field, size = std::move(size)](const Values& fields) {
      return work.context.plainest(work.lists.total(Symbol::Role::sum, *fields[field].list, size));
    };
  };
  for (const std::size_t i : lists) {
    measures.add(true, total_of(i, [](const Value&) { return Term(1); }));
    measures.add(true, total_of(i, &Value::number));
  }
  for (const std::size_t i : numbers)
    measures.add(std::ranges::count(signs, i) == 0, [i](const Values& fields) { return fields[i].number; });
  if (numbers.size() > 1) {
    measures.add(signs.empty(), [numbers](const Values& fields) {
      Term sum;
      for (const std::size_t i : numbers) sum = sum + fields[i].number;
      return sum;
    });
  }
  for (const std::size_t i : before.size() == 1 || !lists.empty() ? lists : std::vector<std::size_t>()) {
    for (const bool is_from_end : {true, false}) {
      if (!before[i].list->is_sorted) measures.add_order(i, is_from_end);
    }
  }
  for (const Symbol* height : givens.heights) {
    for (const std::size_t i : numbers) {
      for (const std::size_t j : numbers) {
        if ((i == j) != (height->operands.size() == 1)) continue;
        measures.add(
            true,
            [=](const Values& fields) {
              return i == j ? (*height)({fields[i].number}) : (*height)({fields[i].number, fields[j].number});
            },
            tr("the length of the longest walk that is left"));
      }
    }
  }
  // The rules' own tests show what play uses up: the room below a bound, or the items of some value.
  each_vertex({}, guards, [&](const logic::Vertex& test) {
    if (!test.is_fact() || test.terms.empty() || measures.all.size() >= kMost) return;
    Term rest = test.terms[0];
    for (const auto& [part, factor] : test.terms[0].parts) {
      const bool is_given = std::ranges::any_of(givens.values, [&, own = Term::of(part)](const auto& entry) {
        return (entry.second.list ? entry.second.list->span : entry.second.number) == own;
      });
      if (!is_given) rest = rest - Term::of(part) * factor;
      for (const std::size_t i : test.kind == logic::Vertex::Kind::zero && test.terms[0].parts.size() == 1
                                     ? lists
                                     : std::vector<std::size_t>()) {
        const Term letter = -test.terms[0].constant;
        if (part->symbol == before[i].list->item.number.vertex()->symbol)
          measures.add(true, total_of(i, [letter](const Value& item) {
                         return number_for(equal(item.number, letter));
                       }));
      }
    }
    const Term bound = (rest.is_constant() ? rest.constant < 0 : rest.parts[0].second < 0) ? rest * -1 : rest;
    if (at_most(bound, 1).is(true)) return;
    for (const std::size_t i : numbers)
      measures.add(false, [bound, i](const Values& fields) { return bound + 1 - fields[i].number; });
    for (const std::size_t i : lists)
      measures.add(false, [bound, sum = total_of(i, &Value::number)](const Values& fields) {
        return bound + 1 - sum(fields);
      });
  });
  return std::move(measures.all);
}

}  // namespace

const logic::Axiom* denial(Workspace& work, std::string name, const Terms& variables, Fact fact) {
  return work.store.add(
      {std::move(name), {}, !logic::Rewriter(variables, logic::unknowns_for(variables))(fact)});
}

std::optional<Descent> prove_descent(const Values& before, const std::vector<std::size_t>& signs,
                                     const std::vector<Transition>& transitions, const logic::Axioms& assumed,
                                     const Givens& givens, Workspace& work) {
  Facts guards;
  for (const Transition& transition : transitions) guards.push_back(transition.guard);
  const std::vector<Measure> measures = measures_for(before, signs, guards, givens, work);

  // With `may_keep`, the claim is only that none of these measures rises.
  const auto prove_all = [&](const std::vector<const Measure*>& order, bool may_keep,
                             logic::Effort effort) -> std::optional<Descent> {
    Descent descent;
    for (const Measure* measure : order) descent.measures.push_back(measure->name);
    for (const Transition& transition : transitions) {
      const absl::Cleanup leave = [&] { work.path.pop_back(); };
      work.path.push_back(transition.guard);
      Fact falls = Fact::truth(may_keep);
      for (auto measure = order.rbegin(); measure != order.rend(); ++measure) {
        const auto [lowers, keeps] = (*measure)->change_to(transition.after);
        falls = lowers | (keeps & falls);
      }
      logic::Axioms own = assumed;
      own.push_back(denial(work, "does_not_fall", transition.variables, implies(transition.guard, falls)));
      std::optional<logic::Argument> argument = refute(work.store, own, effort);
      if (!argument) return std::nullopt;
      descent.arguments.push_back(std::move(*argument));
    }
    return descent;
  };
  for (const logic::Effort effort : {logic::Effort::glance, logic::Effort::with_monotony}) {
    std::vector<const Measure*> order;
    for (int pass = 0; pass < 2; ++pass) {
      for (const Measure& measure : measures) {
        if (std::ranges::count(order, &measure) > 0) continue;
        order.push_back(&measure);
        if (!prove_all(order, true, effort)) {
          order.pop_back();
        } else if (std::optional<Descent> whole = prove_all(order, false, effort)) {
          std::optional<Descent> alone =
              order.size() > 1 ? prove_all({&measure}, false, effort) : std::nullopt;
          return alone ? alone : whole;
        }
      }
      if (order.empty()) break;
    }
  }
  return std::nullopt;
}

}  // namespace nimber::induction

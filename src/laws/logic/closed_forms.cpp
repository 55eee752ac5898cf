// A move changes a few items of a list, or shifts them. So a sum after it is made of stretches of the sums
// before it. Such a form is only a guess until its lemma has been proved, by induction on the rounds.
#include "laws/logic/context.hpp"
#include "planner/tuning.hpp"

namespace nimber::logic {
namespace {

class StretchTotals {
 public:
  StretchTotals(Definitions& definitions, const Symbol& symbol)
      : definitions_(definitions), role_(symbol.role), index_(symbol.index) {}

  /// Of the item for each index from `from` to before `to`, which is not less.
  Term of(const Term& item, const Term& from, const Term& to) {
    definitions_.store.budget.spend(64);
    const Vertex* const test = test_of_index(item);
    if (test == nullptr) return without_tests(item, from, to);
    const auto where = [&](bool holds) {
      Rewriter rewriter;
      rewriter.settle(test, holds);
      return rewriter(item);
    };
    const bool rises = test->terms[0].factor_of(index_) == 1;
    const Term turn = index_ - test->terms[0] * (rises ? 1 : -1);
    if (test->kind == Kind::zero) {
      Rewriter there(index_, turn);
      const Term change = less(there(where(true)), there(where(false)));
      return plus(of(where(false), from, to), choice(at_most(from, turn) & below(turn, to), change, 0));
    }
    const Term cut = rises ? turn + 1 : turn;
    const Term early = where(rises);
    const Term late = where(!rises);
    const auto in_two = [&] { return plus(of(early, from, cut), of(late, cut, to)); };
    if (at_most(cut, from).is(true)) return of(late, from, to);
    const Term whole = of(early, from, to);
    const Term all_late = of(late, from, to);
    return choice(at_most(to, cut), whole, choice(at_most(cut, from), all_late, in_two()));
  }

 private:
  [[nodiscard]] bool is_sum() const { return role_ == Role::sum; }
  [[nodiscard]] Term plus(const Term& a, const Term& b) const {
    return is_sum() ? a + b : shortest_xor({a, b});
  }
  [[nodiscard]] Term less(const Term& a, const Term& b) const {
    return is_sum() ? a - b : shortest_xor({a, b});
  }
  [[nodiscard]] bool steps_by_one(const Term& term) const {
    const Integer factor = term.factor_of(index_);
    return magnitude(factor) == 1 && !reads(term - index_ * factor, index_);
  }

  /// A comparison of the index with something that stays the same.
  [[nodiscard]] const Vertex* test_of_index(const Term& item) const {
    const Vertex* test = nullptr;
    each_vertex({item}, {}, [&](const Vertex& vertex) {
      if (test == nullptr && vertex.is_fact() && !vertex.terms.empty() && steps_by_one(vertex.terms[0]))
        test = &vertex;
    });
    return test;
  }

  /// The place at which the item reads a list. Of several, it takes one that a shift would not change.
  [[nodiscard]] Term place_read(const Term& item) const {
    std::optional<Term> place;
    each_vertex({item}, {}, [&](const Vertex& vertex) {
      if (vertex.symbol == nullptr || vertex.symbol->role != Role::unknown || vertex.terms.empty()) return;
      const Term& own = vertex.terms.back();
      if (steps_by_one(own) && (!place || at_most(*place, own).is(true))) place = own;
    });
    return place.value_or(index_);
  }

  Term without_tests(const Term& item, const Term& from, const Term& to) {
    if (!is_sum()) return shifted(item, from, to);
    Term total;
    Term steady = item.constant;
    for (const auto& [part, factor] : item.parts) {
      const bool is_count =
          part->kind == Kind::choice && std::ranges::all_of(part->terms, &Term::is_constant);
      if (!reads(part, index_)) {
        steady = steady + Term::of(part) * factor;
      } else if (is_count) {
        steady = steady + part->terms[1] * factor;
        total = total + shifted(number_for(part->facts[0]), from, to) *
                            ((part->terms[0] - part->terms[1]).constant * factor);
      } else {
        total = total + shifted(Term::of(part), from, to) * factor;
      }
    }
    return total + times(steady, to - from);
  }

  /// As the difference of two totals whose index is the place in the list.
  Term shifted(const Term& item, const Term& from, const Term& to) {
    const Term place = place_read(item);
    const bool rises = place.factor_of(index_) == 1;
    const Term offset = place - index_ * (rises ? 1 : -1);
    const Term in_place = Rewriter(index_, rises ? index_ - offset : offset - index_)(item);
    const Term low = definitions_.total(role_, index_, in_place, rises ? from + offset : offset - to + 1);
    return less(definitions_.total(role_, index_, in_place, rises ? to + offset : offset - from + 1), low);
  }

  Definitions& definitions_;
  Role role_;
  Term index_;
};

std::optional<ClosedForm> if_proved(const Symbol& symbol, const Term& value, Fact condition) {
  const Fact agrees = implies(condition, equal(symbol(symbol.operands), value));
  Step lemma = step_for(*symbol.store, {symbol.name + "_form", symbol.operands, agrees}, Induction{0});
  if (!prove(*symbol.store, lemma, {}, {2}, tuning::kClosedForm)) return std::nullopt;
  return ClosedForm{condition & at_most(0, symbol.index), value, std::move(lemma)};
}

}  // namespace

std::optional<ClosedForm> closed_form_of(Definitions& definitions, const Vertex& call, const Facts& path,
                                         std::span<const Symbol* const> earlier) {
  const Symbol& symbol = *call.symbol;
  if (symbol.role != Role::fold) {
    std::optional<Term> value;
    definitions.store.budget.finishes_within(tuning::kClosedForm, [&] {
      value = StretchTotals(definitions, symbol).of(symbol.item, 0, symbol.index);
    });
    each_vertex({value.value_or(0)}, {}, [&](const Vertex& vertex) {
      if (vertex.symbol == &symbol) value.reset();
    });
    return value ? if_proved(symbol, *value, Fact::truth(true)) : std::nullopt;
  }

  // A fold may agree with an earlier one in all its rounds, or in all but the last.
  const std::span given(call.terms.data(), call.terms.size() - 1);
  const auto is_in_reach = [&](const Terms& variables) {
    return std::ranges::all_of(variables,
                               [&](const Term& own) { return std::ranges::count(given, own) > 0; });
  };
  if (!is_in_reach(variables_in({call.terms.back()}))) return std::nullopt;
  Rewriter rename(given, {symbol.operands.data(), given.size()});
  const Term rounds = rename(call.terms.back());
  Fact condition = at_most(symbol.index, rounds);
  for (const Fact& fact : path)
    condition = condition & (is_in_reach(variables_in({}, {fact})) ? rename(fact) : Fact::truth(true));
  for (const Symbol* other : earlier) {
    Rewriter last_round(symbol.index, symbol.index - 1);
    last_round.on_call = [&](const Symbol& own, Terms operands) {
      return &own == &symbol ? (*other)({operands.back()}) : own(std::move(operands));
    };
    const Term same = (*other)({symbol.index});
    for (const Term& value :
         {same, choice(below(symbol.index, rounds) | equal(rounds, 0), same, last_round(symbol.item))}) {
      if (std::optional<ClosedForm> form = if_proved(symbol, value, condition)) return form;
    }
  }
  return std::nullopt;
}

}  // namespace nimber::logic

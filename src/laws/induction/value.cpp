#include "laws/induction/value.hpp"

namespace nimber::induction {
namespace {

using logic::Rewriter;
using logic::Symbol;

/// A list this short is written out item by item.
std::optional<int> short_span(const List& list) {
  constexpr int kShort = 40;
  return list.span.is_constant() && list.span.constant <= kShort
             ? std::optional(static_cast<int>(word(list.span.constant)))
             : std::nullopt;
}

Fact has_at(const List& list, const Term& place) { return Rewriter(list.index, place)(list.has); }

/// Halving keeps the choices shallow.
Value item_among(std::span<const Value> items, const Term& place) {
  if (items.size() == 1) return items[0];
  const std::size_t half = items.size() / 2;
  return chosen(below(place, Term(half)), item_among(items.first(half), place),
                item_among(items.subspan(half), place - half));
}

}  // namespace

Value as_value(List list) { return {{}, std::make_shared<const List>(std::move(list))}; }

Value List::at(const Term& place) const {
  Rewriter there(index, place);
  return rewritten(item, there);
}

Value rewritten(const Value& value, Rewriter& rewriter) {
  if (!value.list) return {rewriter(value.number)};
  List list = *value.list;
  list.span = rewriter(list.span);
  list.item = rewritten(list.item, rewriter);
  list.has = rewriter(list.has);
  if (list.bag) list.bag = rewritten({{}, list.bag}, rewriter).list;
  return as_value(std::move(list));
}

Value chosen(Fact test, const Value& yes, const Value& no) {
  if (test.vertex == nullptr || yes == no) return test.is(false) ? no : yes;
  if (!yes.list) return {choice(test, yes.number, no.number)};
  const List& a = *yes.list;
  const List& b = *no.list;
  // What an empty list would hold does not matter.
  if (a.span == 0 && b.span != 0) return chosen(!test, no, yes);
  if (b.span != 0 && a.is_nested != b.is_nested) throw Beyond{tr("a choice between lists of several loops")};
  const Term index = test.vertex->store->variable("i");
  const Fact own = b.span == 0 ? Fact::truth(true) : test;
  List list{index, choice(test, a.span, b.span), chosen(own, a.at(index), b.at(index)),
            either_way(own, has_at(a, index), has_at(b, index)), a.is_nested};
  if (a.has.is(true) && b.has.is(true)) list.has = a.has;
  if (a.bag || b.bag) list.bag = chosen(test, as_value(a.in_any_order()), as_value(b.in_any_order())).list;
  return as_value(std::move(list));
}

const List& Lists::dense(const Value& list) {
  if (!list.list->is_dense()) throw Beyond{tr("a place in a list that has a condition or several loops")};
  return *list.list;
}

Value Lists::made(const Term& span, absl::FunctionRef<Value(const Term&)> item) {
  const Term index = definitions_.store.variable("i");
  return as_value({index, span, item(index)});
}

Value Lists::of_items(const Values& items, const Value& blank) {
  return made(items.size(),
              [&](const Term& index) { return items.empty() ? blank : item_among(items, index); });
}

Term Lists::total(Symbol::Role role, const List& list, Measure measure) {
  const List& own = list.in_any_order();
  const Term item =
      choice(own.has, own.is_nested ? total(role, *own.item.list, measure) : measure(own.item), 0);
  if (role == Symbol::Role::sum && !reads(item, own.index)) return times(item, own.span);
  const std::optional<int> span = short_span(own);
  if (!span) return definitions_.total(role, own.index, item, own.span);
  Term sum;
  for (int i = 0; i < *span; ++i) {
    const Term next = Rewriter(own.index, i)(item);
    sum = role == Symbol::Role::sum || i == 0 ? sum + next : bit_xor(sum, next);
  }
  return sum;
}

Term Lists::count(const List& list, Test test) {
  return total(Symbol::Role::sum, list, [&](const Value& item) { return number_for(test(item)); });
}

Term Lists::length(const List& list) {
  return list.is_dense() ? list.span : count(list, [](const Value&) { return Fact::truth(true); });
}

Fact Lists::any(const List& list, Test test) {
  const List& own = list.in_any_order();
  const Fact passes = own.has & (own.is_nested ? any(*own.item.list, test) : test(own.item));
  // Only one index can pass a test such as i == j.
  const bool is_conjunction =
      passes.vertex != nullptr && !passes.is_negated && passes.vertex->kind == logic::Vertex::Kind::all;
  for (const Fact& part : is_conjunction ? passes.vertex->facts : Facts{passes}) {
    if (part.vertex == nullptr || part.is_negated || part.vertex->kind != logic::Vertex::Kind::zero) continue;
    const Term& gap = part.vertex->terms[0];
    const Term only = own.index - gap * gap.factor_of(own.index);
    if (magnitude(gap.factor_of(own.index)) == 1 && !reads(only, own.index))
      return Rewriter(own.index, only)(within(own.index, own.span) & passes);
  }
  const std::optional<int> span = short_span(own);
  if (!span) return context_.any(own.index, own.span, passes);
  Facts cases;
  for (int i = 0; i < *span; ++i) cases.push_back(Rewriter(own.index, i)(passes));
  return any_of(cases);
}

Term Lists::before_first(const List& list, Test test) {
  return definitions_.first(list.index, list.span, test(list.item));
}

Term Lists::extreme(const List& list, int sign) {
  const List& own = list.in_any_order();
  if (own.is_nested || own.item.list) throw Beyond{tr("an extreme of lists, or of several loops")};
  const std::optional<int> span = own.has.is(true) ? short_span(own) : std::nullopt;
  if (!span) return own.at(definitions_.best(own.index, own.span, own.has, own.item.number * sign)).number;
  Term best = own.at(0).number;
  for (int i = 1; i < *span; ++i)
    best = sign == 1 ? greatest(best, own.at(i).number) : least(best, own.at(i).number);
  return best;
}

Term Lists::mex(const List& list) {
  const Term number = definitions_.store.variable("g");
  return definitions_.least_with(number,
                                 !any(list, [&](const Value& item) { return equal(item.number, number); }));
}

Fact Lists::same(const Value& a, const Value& b) {
  if (!a.list) return equal(a.number, b.number);
  if (a.list->is_sorted && a.list->bag == b.list) return same(b, a);
  if (a.list->span == 0 || b.list->span == 0) return equal(length(*a.list), length(*b.list));
  const List& own = dense(a);
  if (b.list->is_sorted && b.list->bag == a.list) {
    const Value falls = made(own.span, [&](const Term& i) {
      return Value{number_for(below(0, i) & below(own.at(i).number, own.at(i - 1).number))};
    });
    return !any(*falls.list, [](const Value& item) { return equal(item.number, 1); });
  }
  const List& other = dense(b);
  const Value places =
      made(other.span.is_constant() ? other.span : own.span, [](const Term& i) { return Value{i}; });
  return equal(own.span, other.span) &
         !any(*places.list, [&](const Value& i) { return !same(own.at(i.number), other.at(i.number)); });
}

Value Lists::joined(const List& a, const List& b) {
  if (a.span == 0 || b.span == 0) return as_value(a.span == 0 ? b : a);
  if (a.is_nested != b.is_nested) throw Beyond{tr("a place in a list that has a condition or several loops")};
  const Term index = definitions_.store.variable("i");
  const Fact is_early = below(index, a.span);
  List list{index, a.span + b.span, chosen(is_early, a.at(index), b.at(index - a.span)), a.has, a.is_nested};
  if (!a.has.is(true) || !b.has.is(true))
    list.has = either_way(is_early, has_at(a, index), has_at(b, index - a.span));
  if (a.bag || b.bag) list.bag = joined(a.in_any_order(), b.in_any_order()).list;
  return as_value(std::move(list));
}

Value Lists::every(const List& list, const Integer& step) {
  List stepped =
      *made(quotient(list.span + step - 1, step), [&](const Term& i) { return list.at(i * step); }).list;
  stepped.bag = as_value({list.index, list.span, list.item, equal(remainder(list.index, step), 0)}).list;
  return as_value(std::move(stepped));
}

Value Lists::sorted(const Value& list) {
  if (list.list->is_sorted) return list;
  const std::shared_ptr<const List> bag = list.list->bag ? list.list->bag : list.list;
  if (bag->is_nested || bag->item.list) throw Beyond{tr("a sorted list of lists, or of several loops")};
  const Term size = length(*bag);
  List own = *made(size, [&](const Term& place) {
                return bag->at(definitions_.sorted_index(bag->index, bag->span, bag->has, bag->item.number,
                                                         size, place));
              }).list;
  own.is_sorted = true;
  own.bag = bag;
  return as_value(std::move(own));
}

Value Lists::subsets(const List& list, std::size_t size) { return subsets_after(list, {}, -1, size); }

Value Lists::subsets_after(const List& list, const Values& picked, const Term& last, std::size_t size) {
  const Term index = definitions_.store.variable(picked.empty() ? "i" : "j");
  Values more = picked;
  more.push_back(list.at(index));
  const bool is_last = more.size() == size;
  return as_value({index, list.span, is_last ? of_items(more, {}) : subsets_after(list, more, index, size),
                   picked.empty() ? Fact::truth(true) : below(last, index), !is_last});
}

}  // namespace nimber::induction

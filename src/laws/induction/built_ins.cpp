// What the built-in functions mean as terms.
#include "language/built_ins/table.hpp"
#include "laws/induction/reader.hpp"

namespace nimber::induction {
namespace {

using Role = logic::Symbol::Role;

[[noreturn]] void refuse(const Node& node) {
  if (node.op == Op::compare) throw Beyond{tr("a comparison of lists by their order")};
  if (node.op == Op::as_matrix) throw Beyond{tr("a matrix that varies")};
  throw Beyond{is_list(node.left().type) || node.left().type == Type::graph
                   ? tr("{} of a list that varies", quote(node.built_in->name))
                   : tr("{} of a number that varies", quote(node.built_in->name))};
}

/// For an exponent or a shift.
std::size_t small_count(const Node& node, const Term& count) {
  const int most = node.op == Op::power ? 4 : 62;
  if (!count.is_constant() || count.constant < 0 || count.constant > most) refuse(node);
  return saturated_size(count.constant);
}

/// A number with the same remainder. In a product, one factor is replaced by its own remainder, case by case.
Term without_products(const Term& number, const Term& modulus) {
  constexpr int kLargest = 6;
  Term sum = number;
  for (const auto& [part, factor] : number.parts) {
    if (part->symbol == nullptr || part->symbol->role != Role::times || !modulus.is_constant() ||
        modulus.constant < 2 || modulus.constant > kLargest)
      continue;
    Term cases;
    for (Integer rest = 1; rest < modulus.constant; ++rest)
      cases = choice(equal(remainder(part->terms[0], modulus), rest), part->terms[1] * rest, cases);
    sum = sum + (cases - Term::of(part)) * factor;
  }
  return sum;
}

Fact divides(const Term& divisor, const Term& number) { return equal(remainder(number, divisor), 0); }

}  // namespace

Term Reader::of_numbers(const Node& node, const Term& a, const Term& b) {
  if (node.op == Op::divide || node.op == Op::modulo) fail(equal(b, 0), tr("a division by zero"));
  if (node.op == Op::index) fail(below(a, 0), tr("a negative index"));
  if (node.op == Op::power) {
    Term product = 1;
    for (std::size_t i = small_count(node, b); i > 0; --i) product = times(product, a);
    return product;
  }
  if (node.op == Op::gcd) {
    const Term larger = greatest(greatest(a, a * -1), greatest(b, b * -1));
    const Term less = work_.store.variable("i");
    return larger -
           work_.definitions.first(less, larger, divides(larger - less, a) & divides(larger - less, b));
  }
  // A mask of the last bits is a remainder.
  if (node.op == Op::bit_and && (a.is_constant() || b.is_constant())) {
    const Integer size = (b.is_constant() ? b : a).constant + 1;
    if (size > 0 && count_bits(size) == 1) return remainder(b.is_constant() ? a : b, size);
  }
  // clang-format off
  switch (node.op) {
    case Op::add:         return a + b;
    case Op::subtract:    return a - b;
    case Op::multiply:    return times(a, b);
    case Op::divide:      return quotient(a, b);
    case Op::modulo:      return remainder(without_products(a, b), b);
    case Op::shift_left:  return a * power(2, small_count(node, b));
    case Op::shift_right: return quotient(a, power(2, small_count(node, b)));
    case Op::bit_xor:     return bit_xor(a, b);
    case Op::min:         return least(a, b);
    case Op::max:         return greatest(a, b);
    case Op::abs:         return greatest(a, a * -1);
    case Op::ord: case Op::index: return a;
    default:              refuse(node);
  }
  // clang-format on
}

Value Reader::of_list(const Node& node, const Values& operands) {
  const List& list = *operands[0].list;
  const auto number_of = [](const Value& item) { return item.number; };
  const auto is_zero = [](const Value& item) { return equal(item.number, 0); };
  const auto is_wanted = [&](const Value& item) { return lists_.same(item, operands[1]); };
  if (node.op == Op::least_item || node.op == Op::greatest_item) {
    fail(!lists_.any(list, [](const Value&) { return Fact::truth(true); }),
         tr("an extreme of an empty list"));
    return {lists_.extreme(list, node.op == Op::least_item ? -1 : 1)};
  }
  if (node.op == Op::unpack || node.op == Op::as_character) {
    fail(!equal(lists_.length(list), node.op == Op::unpack ? operands[1].number : 1),
         tr("a list of another length"));
    return node.op == Op::unpack ? operands[0] : Lists::dense(operands[0]).at(0);
  }
  // clang-format off
  switch (node.op) {
    case Op::as_graph:     return operands[0];
    case Op::length:       return {lists_.length(list)};
    case Op::sum:          return {lists_.total(Role::sum, list, number_of)};
    case Op::xor_of_items: return {lists_.total(Role::xor_sum, list, number_of)};
    case Op::count:        return {lists_.count(list, is_wanted)};
    case Op::all:          return {number_for(!lists_.any(list, is_zero))};
    case Op::any:          return {number_for(lists_.any(list, [&](const Value& item) { return !is_zero(item); }))};
    case Op::leading:      return {lists_.before_first(Lists::dense(operands[0]), [&](const Value& item) { return !is_wanted(item); })};
    case Op::indices:      return lists_.made(lists_.length(list), [](const Term& i) { return Value{i}; });
    case Op::join:         return lists_.joined(list, *operands[1].list);
    case Op::sorted:       return lists_.sorted(operands[0]);
    default:               return made_from_list(node, operands);
  }
  // clang-format on
}

Value Reader::made_from_list(const Node& node, const Values& operands) {
  constexpr int kLargestSubset = 4;
  const List& list = Lists::dense(operands[0]);
  const Term& span = list.span;
  const Term given = operands.back().list && operands.size() == 1 ? Term() : operands[1].number;
  const bool is_from_end =
      given.is_constant() && given.constant < 0 && node.op != Op::item && node.right().op == Op::constant;
  const Term place = is_from_end ? given + span : given;
  if (node.op == Op::item || node.op == Op::item_from_end || node.op == Op::replace || node.op == Op::remove)
    fail(!within(place, span), tr("an index outside its list"));
  if (node.op == Op::item || node.op == Op::item_from_end) return list.at(place);
  if (node.op == Op::replace)
    return lists_.made(span, [&](const Term& i) { return chosen(equal(i, place), operands[2], list.at(i)); });
  if (node.op == Op::slice) return slice(list, node, operands);
  if (node.op == Op::every) return lists_.every(list, given.constant);
  if (node.op == Op::subsets && given.is_constant() && given.constant > 0 && given.constant <= kLargestSubset)
    return lists_.subsets(list, saturated_size(given.constant));
  if (node.op == Op::repeat && span == 1)
    return lists_.made(not_below_zero(given), [&](const Term&) { return list.at(0); });
  if (node.op == Op::differences)
    return lists_.made(span, [&](const Term& i) {
      return Value{list.at(i).number - choice(equal(i, 0), 0, list.at(i - 1).number)};
    });
  if (node.op == Op::distinct && !list.item.list) {
    const Value pairs = lists_.subsets(list.bag && list.bag->is_dense() ? *list.bag : list, 2);
    fail(lists_.any(*pairs.list,
                    [](const Value& two) { return equal(two.list->at(0).number, two.list->at(1).number); }),
         tr("a set of items that may repeat"));
    return lists_.sorted(operands[0]);
  }
  if (node.op != Op::remove && node.op != Op::reversed) refuse(node);
  const bool is_reversed = node.op == Op::reversed;
  List own = *lists_
                  .made(is_reversed ? span : span - 1,
                        [&](const Term& i) {
                          return is_reversed ? list.at(span - 1 - i)
                                             : chosen(below(i, place), list.at(i), list.at(i + 1));
                        })
                  .list;
  if (is_reversed) own.bag = list.bag ? list.bag : operands[0].list;
  return as_value(std::move(own));
}

/// An end is a negative constant, or else has been checked not to be negative.
Value Reader::slice(const List& list, const Node& node, const Values& operands) {
  const auto is_from_end = [&](std::size_t i) {
    return node.operands[i]->op == Op::constant && node.operands[i]->value < 0;
  };
  const auto natural = [&](std::size_t i) {
    return follows(at_most(0, operands[i].number))
               ? operands[i].number
               : choice(below(operands[i].number, 0), greatest(operands[i].number + list.span, 0),
                        operands[i].number);
  };
  const Term from = is_from_end(1) ? not_below_zero(list.span + operands[1].number) : natural(1);
  Term to = list.span + operands[2].number;
  if (!is_from_end(2)) {
    to = node.operands[2]->is_constant(INT64_MAX) ? list.span : natural(2);
    if (!follows(at_most(to, list.span))) to = least(to, list.span);
  }
  return lists_.made(not_below_zero(to - from), [&](const Term& i) { return list.at(from + i); });
}

/// The vertices of a graph are natural numbers, below the span of its `leads`.
Value Reader::by_name(const Node& node, const Values& operands) {
  const std::string_view name = node.built_in->name;
  const Term& first = operands[0].number;
  if (node.op == Op::as_string) return lists_.of_items(operands, {});
  if (node.op == Op::text)
    return node.left().type == Type::number && follows(within(first, 10))
               ? lists_.of_items({{first + '0'}}, {})
               : (refuse(node), Value());
  if (name == "replace" && node.type == Type::string) {
    const List& list = Lists::dense(operands[0]);
    const List& letter = Lists::dense(operands[2]);
    fail(!within(operands[1].number, list.span), tr("an index outside its list"));
    fail(!equal(letter.span, 1), tr("a list of another length"));
    return lists_.made(list.span, [&](const Term& i) {
      return chosen(equal(i, operands[1].number), letter.at(0), list.at(i));
    });
  }
  const logic::Symbol* const leads = node.left().type == Type::graph ? operands[0].list->leads : nullptr;
  const Term index = work_.store.variable("i");
  if (name == "divisors") {
    fail(below(first, 0), tr("the divisors of a negative number"));
    return as_value({index, not_below_zero(first), {index + 1}, divides(index + 1, first)});
  }
  if (leads == nullptr || (name != "neighbours" && name != "successors")) refuse(node);
  const Fact leads_there = !equal((*leads)({operands[1].number, index}), 0);
  const Fact leads_back =
      name == "neighbours" ? !equal((*leads)({index, operands[1].number}), 0) : Fact::truth(false);
  return as_value({index, leads->span, {index}, leads_there | leads_back});
}

}  // namespace nimber::induction

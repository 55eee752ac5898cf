// A sum or an xor over a part of a constant list, from the totals of its prefixes.
#include "language/rewrite/shortcuts.hpp"

namespace nimber::rewrite {

/// It has an item for the empty prefix too. Null if a total overflows.
const Node* Shortcuts::prefix_sums(const Node& list, Op op) {
  const auto [known, is_new] = prefix_sums_.try_emplace({&list, op});
  if (!is_new) return known->second;
  const Node* const total = variable(Type::number, "total");
  const Node* const item = variable(Type::number, "item");
  const Node* const all =
      nodes_.apply(Op::scan, Type::list, algebra_.offset,
                   {algebra_.number(0), algebra_.apply(op, {total, item}), total}, {{item, &list}});
  return known->second = is_faultless(*all) ? nodes_.cached(&all->without_lets(), "prefixes") : nullptr;
}

const Node* Shortcuts::by_prefix_sums(const Node& total) {
  const Node& part = total.left();
  const bool is_slice = part.op == Op::slice;
  const bool is_loop = part.op == Op::list && part.operands.size() == 1 && part.clauses.size() == 1 &&
                       part.clauses[0].source->type == Type::range && part.left().op == Op::item &&
                       &part.left().right() == part.clauses[0].variable;
  if (!is_slice && !is_loop) return nullptr;
  const Node& list = is_slice ? part.left() : part.left().left();
  algebra_.offset = is_slice ? part.offset : part.left().offset;
  const Op plus = total.op == Op::sum ? Op::add : Op::bit_xor;
  const Op minus = total.op == Op::sum ? Op::subtract : Op::bit_xor;
  const Node* const prefixes = list.is_steady() ? prefix_sums(list, plus) : nullptr;
  if (prefixes == nullptr) return nullptr;
  note(Rewrite::Kind::prefix_sums);
  const auto item = [&](const Node* items, const Node* index) {
    return algebra_.apply(Op::item, {items, index});
  };
  const Node* const length = call("len", {&list});
  if (is_slice) {
    const auto clamped = [&](const Node* end) {
      if (end->is_constant(0) || end->is_constant(INT64_MAX)) return end->value == 0 ? end : length;
      return end->op != Op::constant || end->value >= 0
                 ? algebra_.apply(Op::min, {end, length})
                 : algebra_.apply(Op::max, {algebra_.apply(Op::add, {length, end}), algebra_.number(0)});
    };
    const Node* const from = clamped(part.operands[1]);
    const Node* const to = clamped(part.operands[2]);
    if (from->is_constant(0)) return item(prefixes, to);
    return algebra_.apply(minus, {item(prefixes, to == length ? to : algebra_.apply(Op::max, {to, from})),
                                  item(prefixes, from)});
  }
  // The list's own last item is read, so that an index past its end is the same error as before.
  const Node* const first = &part.clauses[0].source->left();
  const Node* const last = &part.clauses[0].source->right();
  const Node* const between = algebra_.apply(
      minus, {algebra_.apply(plus, {item(&list, last), item(prefixes, last)}), item(prefixes, first)});
  return algebra_.apply(Op::choice,
                        {algebra_.apply(Op::at_most, {first, last}), between, algebra_.number(0)});
}

}  // namespace nimber::rewrite

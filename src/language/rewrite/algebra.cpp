#include "language/rewrite/algebra.hpp"

namespace nimber::rewrite {
namespace {

Word small_enough(__int128_t number) {
  constexpr Word kLargest = Word{1} << 60;
  if (number > kLargest || number < -kLargest) throw OtherShape{};
  return static_cast<Word>(number);
}

}  // namespace

Linear operator+(Linear a, const Linear& b) {
  a.constant = small_enough(__int128_t{a.constant} + b.constant);
  for (const auto& [atom, factor] : b.terms) {
    Word& own = a.terms[atom];
    if ((own = small_enough(own + factor)) == 0) a.terms.erase(atom);
  }
  return a;
}

Linear operator*(Linear a, Word factor) {
  if (factor == 0) return {};
  a.constant = small_enough(__int128_t{a.constant} * factor);
  for (auto& [atom, own] : a.terms) own = small_enough(__int128_t{own} * factor);
  return a;
}

const Node* Algebra::unique(const Node* node) {
  const bool is_plain = node->op == Op::constant ? node->type == Type::number : node->op >= Op::range;
  if (!is_plain) return node;
  return known_.try_emplace({node->op, node->built_in, node->value, node->operands}, node).first->second;
}

const Node* Algebra::number(Word value) { return unique(nodes.constant(Type::number, {value})); }

const Node* Algebra::apply(Op op, const Nodes& operands) {
  return unique(nodes.apply(op, op == Op::range ? Type::range : Type::number, offset, operands));
}

/// What is added comes before what is subtracted, as a person would write it.
const Node* Algebra::node_of(const Linear& sum) {
  const Node* total = nullptr;
  for (const Word sign : {1, -1}) {
    const auto add = [&](const Node* term) {
      if (total == nullptr && sign < 0) total = number(0);
      total = total == nullptr ? term : apply(sign > 0 ? Op::add : Op::subtract, {total, term});
    };
    for (const auto& [atom, factor] : sum.terms) {
      if (factor * sign > 0) add(factor == sign ? atom : apply(Op::multiply, {number(factor * sign), atom}));
    }
    if (sum.constant * sign > 0) add(number(sum.constant * sign));
  }
  return total == nullptr ? number(0) : total;
}

const Node* Algebra::rebuilt(const Node& node, absl::FunctionRef<const Node*(const Node&)> change) {
  return unique(nodes.rebuilt(node, change));
}

const Node* Algebra::substituted(const Node& node, const std::map<const Node*, const Node*>& values) {
  if (values.contains(&node)) return values.at(&node);
  if (std::ranges::none_of(node.loop_variables, [&](const Node* own) { return values.contains(own); }))
    return unique(&node);
  return rebuilt(node, [&](const Node& part) { return substituted(part, values); });
}

}  // namespace nimber::rewrite

#include "language/analysis/lengths.hpp"

namespace nimber {
namespace {

void add_conditions(const Node& node, std::vector<const Node*>& conditions) {
  if (node.op != Op::both) return conditions.push_back(&node);
  for (const Node* operand : node.operands) add_conditions(*operand, conditions);
}

}  // namespace

std::vector<const Node*> required_conditions(const Program& rules) {
  std::vector<const Node*> conditions;
  for (const auto& [condition, offset] : rules.requirements) add_conditions(*condition, conditions);
  return conditions;
}

std::optional<std::int64_t> length_bound(const Node& test, const Node* list) {
  const auto is_length = [&](const Node* node) {
    if (node->op == Op::let) node = node->operands[0];
    return node->op == Op::length && node->operands[0] == list;
  };
  for (std::size_t i = 0; i + 1 < test.operands.size(); ++i) {
    const Op op = test.op == Op::chain ? test.links[i] : test.op;
    const Node* left = test.operands[i];
    const Node* right = test.operands[i + 1];
    if (is_length(left) && right->op == Op::constant &&
        (op == Op::equal || op == Op::less || op == Op::at_most))
      return right->value - (op == Op::less && right->value > 0 ? 1 : 0);
    if (is_length(right) && left->op == Op::constant &&
        (op == Op::equal || op == Op::greater || op == Op::at_least))
      return left->value - (op == Op::greater && left->value > 0 ? 1 : 0);
  }
  return std::nullopt;
}

std::int64_t longest_allowed(const Program& rules, std::size_t field) {
  std::int64_t longest = rules.vocabulary.kinds[field] == FieldKind::number ? 0 : INT64_MAX;
  for (const Node* condition : required_conditions(rules))
    longest = std::min(longest, length_bound(*condition, rules.coordinates[field]).value_or(longest));
  return longest;
}

}  // namespace nimber

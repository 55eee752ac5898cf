// Makes nodes, with what each depends on, and finds those that need not be computed again.
#include "language/built_ins/table.hpp"
#include "language/front/expressions.hpp"

namespace nimber {

const Node* ExpressionCompiler::apply(Op op, Type type, std::size_t offset, const Nodes& operands,
                                      const std::vector<Clause>& clauses) {
  Node& node = combine(op, type, offset, operands);
  add_clauses(node, clauses);
  node.built_in = built_in_for(op);
  return simplified(&node);
}

const Node* ExpressionCompiler::rebuilt(const Node& node,
                                        absl::FunctionRef<const Node*(const Node&)> change) {
  std::vector<Clause> clauses = node.clauses;
  Nodes operands = node.operands;
  bool has_changed = false;
  const auto renew = [&](const Node*& part) {
    const Node* const before = std::exchange(part, change(*part));
    has_changed = has_changed || part != before;
  };
  for (Clause& clause : clauses) renew(clause.source);
  std::ranges::for_each(operands, renew);
  if (!has_changed) return &node;
  if (node.op == Op::let) return cached(operands[0], node.name);
  Node& copy = combine(node.op, node.type, node.offset, operands);
  add_clauses(copy, clauses);
  copy.links = node.links;
  copy.built_in = node.built_in;
  copy.function = node.function;
  copy.is_from_prelude = node.is_from_prelude;
  if (node.op == Op::call) {
    copy.uses_position = copy.uses_position || node.uses_position;
    copy.changes_by_case = copy.changes_by_case || node.changes_by_case;
  }
  return simplified(&copy);
}

std::optional<Word> ExpressionCompiler::fixed_number(const Node& node) try {
  return interpreter_.number(node);
} catch (const Fault&) {
  return std::nullopt;
}

void ExpressionCompiler::add_clauses(Node& node, const std::vector<Clause>& clauses) const {
  node.clauses = clauses;
  for (const Clause& clause : clauses) inherit(node, *clause.source);
  node.height += clauses.size();
  for (const Clause& clause : clauses) std::erase(node.loop_variables, clause.variable);
  if (is_fold(node.op)) std::erase(node.loop_variables, node.operands[2]);
}

const Node* ExpressionCompiler::apply(const BuiltIn& built_in, Type type, std::size_t offset,
                                      const Nodes& operands) {
  Node& node = combine(built_in.op, type, offset, operands);
  node.built_in = &built_in;
  return simplified(&node);
}

Node& ExpressionCompiler::combine(Op op, Type type, std::size_t offset, const Nodes& operands) {
  Node& node = make(op, type, offset);
  node.operands = operands;
  for (const Node* operand : operands) inherit(node, *operand);
  return node;
}

void ExpressionCompiler::inherit(Node& node, const Node& operand) const {
  node.uses_position = node.uses_position || operand.uses_position;
  node.changes_by_case = node.changes_by_case || operand.changes_by_case;
  for (const Node* read : operand.loop_variables) {
    if (!node.reads(read)) node.loop_variables.push_back(read);
  }
  node.height = std::max(node.height, operand.height + 1);
  if (node.height > 4 * syntax::kMaxHeight) too_deep(node.offset);
}

/// Plain arithmetic on constants is done now. Any other constant is computed once, if it is ever used, and
/// so is what many cases share, unless it is cheap.
const Node* ExpressionCompiler::simplified(const Node* node) {
  if (node->changes_by_case || !node->loop_variables.empty() || node->type == Type::range ||
      node->type == Type::graph)
    return node;
  if (node->uses_position) {
    const bool reads_list = node->op != Op::length && node->op != Op::item &&
                            std::ranges::any_of(node->operands, is_list, &Node::type);
    return is_list(node->type) || reads_list || node->built_in == nullptr ? cached(node) : node;
  }
  const auto is_constant = [](const Node* operand) { return operand->op == Op::constant; };
  if (is_list(node->type) || node->op == Op::call || !std::ranges::all_of(node->operands, is_constant))
    return cached(node);
  try {
    return constant(node->type, interpreter_.value(*node));
  } catch (const Fault&) {
    return node;
  }
}

const Node* ExpressionCompiler::cached(const Node* node, std::string_view name) {
  if (node->is_free_to_reuse()) return node;
  Node& let = combine(Op::let, node->type, node->offset, {node});
  let.name = name;
  return &let;
}

const Node* ExpressionCompiler::constant(Type type, Datum value) {
  Node& node = make(Op::constant, type, 0);
  if (is_list(type)) {
    node.items.assign(value.list.begin(), value.list.end());
  } else {
    node.value = value.number;
  }
  return &node;
}

Node& ExpressionCompiler::make(Op op, Type type, std::size_t offset) {
  constexpr std::size_t kMostNodes = 2'000'000;
  if (program_.nodes.size() == kMostNodes)
    throw LimitError(
        program_.source.point_at(prelude_call_.value_or(offset),
                                 tr("past the limit of 2 million operations, with each call written out")));
  budget_.require_room(program_.nodes.size(), 2 * sizeof(Node));
  Node& node = program_.nodes.emplace_back(
      Node{op, type, static_cast<std::uint32_t>(program_.nodes.size()), prelude_call_.value_or(offset)});
  node.is_from_prelude = prelude_call_.has_value();
  return node;
}

void ExpressionCompiler::too_deep(std::size_t offset) const {
  throw LimitError(program_.source.point_at(
      prelude_call_.value_or(offset), tr("past the limit of nesting: too many names build on one another")));
}

}  // namespace nimber

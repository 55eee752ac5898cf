#include "language/form/program.hpp"

#include <map>

#include "language/built_ins/table.hpp"

namespace nimber {
namespace {

/// Writes each node once, when it is first used.
class IdentityWriter {
 public:
  void add(char mark, auto number) { fmt::format_to(std::back_inserter(text), "{}{}", mark, number); }

  void add_node(char mark, const Node* node) {
    const auto [entry, is_new] = numbers_.try_emplace(node, numbers_.size());
    add(mark, entry->second);
    if (!is_new || node == nullptr) return;
    add('(', static_cast<int>(node->op));
    add(':', static_cast<int>(node->type.base));
    add('*', node->type.depth);
    if (node->built_in != nullptr) add('#', node->built_in - built_ins().data());
    if (node->function != nullptr) {
      for (const Node* operand : node->function->operands) add_node('o', operand);
      add_node('f', node->function->body);
    }
    add('=', node->value);
    for (const std::int64_t item : node->items) add(',', item);
    for (const Op link : node->links) add('<', static_cast<int>(link));
    add_clauses('c', node->clauses);
    for (const Node* operand : node->operands) add_node(' ', operand);
    text += ')';
  }

  void add_clauses(char mark, const std::vector<Clause>& clauses) {
    for (const auto& [variable, from] : clauses) {
      add_node(mark, variable);
      add_node('s', from);
    }
  }

  void add_rule(char mark, const MoveRule& rule) {
    if (rule.side) add('|', static_cast<int>(*rule.side));
    add_node(mark, rule.gain);
    add_clauses('v', rule.clauses);
    add_clauses('p', rule.part_clauses);
    for (const Node* coordinate : rule.coordinates) add_node(' ', coordinate);
  }

  std::string text;

 private:
  std::map<const Node*, std::size_t> numbers_{{nullptr, 0}};
};

}  // namespace

void each_node(std::span<const Node* const> roots, absl::FunctionRef<void(const Node&)> visit) {
  std::set<const Node*> seen;
  for (std::vector<const Node*> open(roots.begin(), roots.end()); !open.empty();) {
    const Node* node = open.back();
    open.pop_back();
    if (!seen.insert(node).second) continue;
    visit(*node);
    open.insert(open.end(), node->operands.begin(), node->operands.end());
    for (const Clause& clause : node->clauses) open.push_back(clause.source);
    if (node->function != nullptr) open.push_back(node->function->body);
  }
}

std::vector<bool> Program::coordinates_read(std::span<const Node* const> roots) const {
  std::vector<bool> is_read(arity());
  each_node(roots, [&](const Node& node) {
    if (node.op == Op::coordinate) is_read[static_cast<std::size_t>(node.value)] = true;
  });
  return is_read;
}

std::string Program::identity() const {
  IdentityWriter writer;
  for (const FieldKind kind : vocabulary.kinds) writer.add('K', static_cast<int>(kind));
  for (const std::size_t field : vocabulary.signed_fields) writer.add('-', field);
  for (const std::size_t field : local_fields) writer.add('l', field);
  if (turn != nullptr) writer.add_node('T', turn);
  for (const Node* coordinate : coordinates) writer.add_node('C', coordinate);
  for (const auto& [condition, offset] : requirements) writer.add_node('R', condition);
  for (const EndRule& end : end_rules) writer.add_node("WLD"[static_cast<int>(end.winner)], end.condition);
  for (const MoveRule& rule : move_rules) writer.add_rule(rule.is_split ? 'S' : 'M', rule);
  for (const MoveRule& rule : symmetries) writer.add_rule('Y', rule);
  return std::move(writer.text);
}

}  // namespace nimber

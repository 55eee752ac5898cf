#include "language/program.hpp"

namespace nimber {

std::string Program::identity() const {
  std::string text;
  const auto add = [&](char mark, auto number) {
    fmt::format_to(std::back_inserter(text), "{}{}", mark, number);
  };
  const auto add_node = [&](char mark, const Node* node) { add(mark, node == nullptr ? 0 : node->id + 1); };
  const auto add_clauses = [&](const std::vector<Clause>& clauses) {
    for (const auto& [variable, from] : clauses) {
      add_node('v', variable);
      add_node('s', from);
    }
  };
  for (const Node& node : nodes) {
    add(';', static_cast<int>(node.op));
    add('=', node.value);
    for (const std::int64_t item : node.items) add(',', item);
    for (const Op link : node.links) add('<', static_cast<int>(link));
    for (const Node* operand : node.operands) add_node(' ', operand);
    add_clauses(node.clauses);
  }
  for (const EndRule& end : end_rules) add_node(end.wins ? 'W' : 'L', end.condition);
  for (const MoveRule& rule : move_rules) {
    add_node(rule.is_split ? 'S' : 'M', rule.list);
    add_node('g', rule.gain);
    for (const Node* coordinate : rule.coordinates) add_node(' ', coordinate);
    add_clauses(rule.clauses);
  }
  return text;
}

}  // namespace nimber

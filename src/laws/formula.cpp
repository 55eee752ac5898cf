// Building formulas. formula_text.cpp writes them, and formula_value.cpp computes them.
#include "laws/formula.hpp"

#include <fmt/args.h>

#include <map>

#include "language/front/syntax.hpp"

namespace nimber {
namespace {

using NodeKind = Formula::Node::Kind;

Formula from_syntax(const syntax::Expression& written, std::string_view source) {
  using Written = syntax::Expression::Kind;
  static const std::map<Written, NodeKind> kKinds{
      {Written::number, NodeKind::number}, {Written::name, NodeKind::name},
      {Written::string, NodeKind::string}, {Written::comparison, NodeKind::comparison},
      {Written::call, NodeKind::built_in}, {Written::list, NodeKind::list}};
  Formula::Node node{kKinds.contains(written.kind) ? kKinds.at(written.kind) : NodeKind::operation,
                     std::string(written.token.text)};
  for (const syntax::Expression& operand : written.operands)
    node.operands.push_back(from_syntax(operand, source));
  for (const syntax::Token& link : written.operators) node.links.emplace_back(link.text);
  for (const auto& [variables, expression] : written.clauses) {
    Formula::Node clause{NodeKind::clause};
    for (const syntax::Token& variable : variables) clause.operands.push_back(Formula::name(variable.text));
    clause.operands.push_back(from_syntax(expression[0], source));
    node.operands.emplace_back(std::move(clause));
  }
  if (node.kind == NodeKind::number) node.numbers = {written.token.number};
  if (node.kind == NodeKind::list && node.word != "[") node.word.clear();
  if (written.kind == Written::slice) node.word = ":";
  node.is_tight = node.word == "*" && source[written.token.offset + 1] != ' ';
  return Formula(std::move(node));
}

/// The same node over changed operands. Empty if a changed operand is.
Formula rebuilt(const Formula& formula, absl::FunctionRef<Formula(const Formula&)> change) {
  if (formula->operands.empty() && !formula->closed_form) return formula;
  Formula::Node node = *formula.operator->();
  for (Formula& operand : node.operands) {
    if (!(operand = change(operand))) return {};
  }
  if (node.closed_form) node.closed_form = change(node.closed_form);
  return Formula(std::move(node));
}

/// The names _0, _1, ... stand for the parts.
Formula with_parts(const Formula& pattern, const std::vector<Formula>& parts) {
  if (pattern->kind == NodeKind::name && pattern->word[0] == '_') return parts.at(pattern->word[1] - '0');
  return rebuilt(pattern, [&](const Formula& operand) { return with_parts(operand, parts); });
}

bool mentions(const Formula& formula, std::string_view name) {
  return (formula->kind == NodeKind::name && formula->word == name) ||
         std::ranges::any_of(formula->operands, [&](const Formula& part) { return mentions(part, name); });
}

}  // namespace

Formula::Formula(Node node) : node_(std::make_shared<const Node>(std::move(node))) {}

Formula Formula::of_number(std::int64_t number) {
  return Formula({.kind = NodeKind::number, .word = std::to_string(number), .numbers = {number}});
}

Formula Formula::name(std::string_view text) { return Formula({NodeKind::name, std::string(text)}); }

Formula Formula::list(std::span<const std::int64_t> numbers) {
  return Formula({.kind = NodeKind::numbers, .numbers = {numbers.begin(), numbers.end()}});
}

Formula Formula::parse(std::string_view text) {
  if (text.empty()) return {};
  // These are nimber's own short texts, so no request pays for them.
  thread_local Budget unlimited({.seconds = 0, .bytes = SIZE_MAX, .threads = 1});
  const RuleSource source{"", std::string(text), RuleSource::Form::formula};
  return from_syntax(syntax::parse_formula(source, unlimited), source.text);
}

Formula Formula::filled(std::string_view pattern, const std::vector<Formula>& parts) {
  fmt::dynamic_format_arg_store<fmt::format_context> holes;
  for (std::size_t i = 0; i < parts.size(); ++i) holes.push_back(fmt::format("_{}", i));
  return with_parts(parse(fmt::vformat(pattern, holes)), parts);
}

Formula Formula::call(Function function, std::vector<Formula> operands, const Formula& closed_form) {
  return Formula({.kind = NodeKind::call,
                  .operands = std::move(operands),
                  .function = std::move(function),
                  .closed_form = closed_form});
}

Formula Formula::written_as(const Formula& closed_form) const {
  return call(node_->function, node_->operands, closed_form);
}

Formula Formula::with(std::string_view variable, const Formula& replacement) const {
  if (!node_) return {};
  if (node_->kind == NodeKind::name) return node_->word == variable ? replacement : *this;
  // A loop's own variable must not hide a name in the replacement, so it gets a new name first.
  for (const Formula& part : node_->operands) {
    if (part->kind != NodeKind::clause || part->operands.size() < 2) continue;
    const std::string& counter = part->operands[0]->word;
    if (counter == variable || !mentions(replacement, counter)) continue;
    return with(counter, name(counter + counter + "_")).with(variable, replacement);
  }
  return rebuilt(*this, [&](const Formula& operand) { return operand.with(variable, replacement); });
}

bool Formula::is(std::int64_t number) const {
  return node_ && node_->kind == NodeKind::number && node_->numbers[0] == number;
}

bool Formula::has_call() const {
  return node_ && (node_->kind == NodeKind::call || std::ranges::any_of(node_->operands, &Formula::has_call));
}

std::span<const Formula> Formula::operands_of(std::string_view operation) const {
  const bool matches = node_ && (node_->kind == NodeKind::comparison
                                     ? node_->links.size() == 1 && node_->links[0] == operation
                                     : node_->kind == NodeKind::operation && node_->word == operation);
  return matches ? node_->operands : std::span<const Formula>();
}

}  // namespace nimber

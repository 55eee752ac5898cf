// Building formulas. formula_text.cpp writes them, and formula_value.cpp computes them.
#include "laws/formula.hpp"

#include <fmt/args.h>

#include <map>

#include "language/front/syntax.hpp"

namespace nimber {
namespace {

using NodeKind = Formula::Node::Kind;

/// The names _0, _1, ... stand for the parts.
Formula with_parts(const Formula& pattern, const std::vector<Formula>& parts) {
  if (pattern->kind == NodeKind::name && pattern->word[0] == '_') return parts.at(pattern->word[1] - '0');
  return pattern.rebuilt([&](const Formula& operand) { return with_parts(operand, parts); });
}

/// A loop's own variable must not hide a name in a replacement, so it may get a new name first.
Formula bound_anew(const Formula& variable, const Formula& loop, Formula::Replacements& replacements) {
  replacements.erase(variable->word);
  const auto is_taken = [&](const std::string& name) {
    return std::ranges::any_of(replacements, [&](const auto& entry) { return entry.second.reads(name); });
  };
  if (!is_taken(variable->word)) return variable;
  std::string name = variable->word[0] + variable->word;
  while (is_taken(name) || loop.reads(name) || std::ranges::count(loop.own_variables(), name) > 0)
    name.insert(0, 1, name[0]);
  return replacements[variable->word] = Formula::name(name);
}

/// Each clause sees the variables of those before it, and the items see them all.
Formula loop_with(const Formula& loop, Formula::Replacements replacements) {
  Formula::Node node = *loop.operator->();
  const std::size_t first_item = node.kind == NodeKind::fold ? 2 : 0;
  if (node.kind == NodeKind::fold) node.operands[1] = node.operands[1].with(replacements);
  for (Formula& part : node.operands) {
    if (part->kind != NodeKind::clause) continue;
    Formula::Node clause = *part.operator->();
    clause.operands.back() = clause.operands.back().with(replacements);
    for (Formula& variable : std::span(clause.operands).first(clause.operands.size() - 1))
      variable = bound_anew(variable, loop, replacements);
    part = Formula(std::move(clause));
  }
  if (node.kind == NodeKind::fold) node.operands[0] = bound_anew(node.operands[0], loop, replacements);
  for (Formula& part : std::span(node.operands).subspan(first_item)) {
    if (part->kind != NodeKind::clause) part = part.with(replacements);
  }
  return Formula(std::move(node));
}

}  // namespace

Formula Formula::from_syntax(const syntax::Expression& written, std::string_view source) {
  using Written = syntax::Expression::Kind;
  static const std::map<Written, NodeKind> kKinds{
      {Written::number, NodeKind::number}, {Written::name, NodeKind::name},
      {Written::string, NodeKind::string}, {Written::comparison, NodeKind::comparison},
      {Written::call, NodeKind::built_in}, {Written::list, NodeKind::list},
      {Written::tuple, NodeKind::list},    {Written::fold, NodeKind::fold}};
  Node node{kKinds.contains(written.kind) ? kKinds.at(written.kind) : NodeKind::operation,
            std::string(written.kind == Written::string ? written.token.text
                                                        : syntax::usual_spelling(written.token))};
  for (const syntax::Token& link : written.operators) {
    if (node.kind == NodeKind::fold) {
      node.operands.push_back(name(link.text));
    } else {
      node.links.emplace_back(link.text);
    }
  }
  for (const syntax::Expression& operand : written.operands)
    node.operands.push_back(from_syntax(operand, source));
  for (const auto& [variables, expression] : written.clauses) {
    Node clause{NodeKind::clause};
    for (const syntax::Token& variable : variables) clause.operands.push_back(name(variable.text));
    clause.operands.push_back(from_syntax(expression[0], source));
    node.operands.emplace_back(std::move(clause));
  }
  if (node.kind == NodeKind::number) node.numbers = {written.token.number};
  if (node.kind == NodeKind::list && node.word != "[") node.word = written.kind == Written::tuple ? "[" : "";
  if (written.kind == Written::slice) node.word = ":";
  node.is_tight = node.word == "*" && source[written.token.offset + 1] != ' ';
  return Formula(std::move(node));
}

Formula Formula::rebuilt(absl::FunctionRef<Formula(const Formula&)> change) const {
  if (node_->operands.empty() && !node_->closed_form) return *this;
  Node node = *node_;
  for (Formula& operand : node.operands) {
    if (!(operand = change(operand))) return {};
  }
  if (node.closed_form) node.closed_form = change(node.closed_form);
  return Formula(std::move(node));
}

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

Formula Formula::let(std::string_view name, const Formula& body) {
  return body ? Formula({.kind = NodeKind::let, .word = std::string(name), .closed_form = body}) : body;
}

Formula Formula::def(std::string_view name, std::vector<std::string> names, const Formula& body,
                     std::vector<Formula> operands) {
  return Formula({.kind = NodeKind::def,
                  .word = std::string(name),
                  .operands = std::move(operands),
                  .links = std::move(names),
                  .closed_form = body});
}

Formula Formula::applied(std::string_view name, std::vector<Formula> operands) {
  return Formula({NodeKind::built_in, std::string(name), std::move(operands)});
}

Formula Formula::with(const Replacements& replacements) const {
  if (!node_ || replacements.empty()) return *this;
  if (node_->kind == NodeKind::name) {
    const auto found = replacements.find(node_->word);
    return found == replacements.end() ? *this : found->second;
  }
  if (!own_variables().empty()) return loop_with(*this, replacements);
  Replacements in_body = replacements;
  if (node_->kind == NodeKind::def)
    std::erase_if(in_body,
                  [&](const auto& entry) { return std::ranges::count(node_->links, entry.first) > 0; });
  return rebuilt([&](const Formula& part) {
    return part.with(part.node_ == node_->closed_form.node_ ? in_body : replacements);
  });
}

Formula Formula::listing(const Formula& item, const Formula& condition) const {
  Node node{NodeKind::list, "[", {item}};
  Formula opening;
  const auto add = [&](const Formula& clause) {
    if (node.operands.size() > 1 || clause->operands.size() > 1) return node.operands.push_back(clause);
    opening = opening ? of("{} and {}", opening, clause->operands[0]) : clause->operands[0];
  };
  for (const Formula& part : node_->operands) {
    if (part->kind == NodeKind::clause) add(part);
  }
  if (condition) add(Formula(Node{.kind = NodeKind::clause, .operands = {condition}}));
  const Formula list(std::move(node));
  return opening ? of("{} if {} else []", list, opening) : list;
}

bool Formula::calls(std::string_view function) const {
  return (node_->kind == NodeKind::built_in && node_->word == function) ||
         std::ranges::any_of(node_->operands, [&](const Formula& part) { return part.calls(function); });
}

std::vector<std::string> Formula::own_variables() const {
  std::vector<std::string> names;
  if (node_->kind == NodeKind::fold) names.push_back(node_->operands[0]->word);
  for (const Formula& part : node_->operands) {
    for (std::size_t i = 0; part->kind == NodeKind::clause && i + 1 < part->operands.size(); ++i)
      names.push_back(part->operands[i]->word);
  }
  return names;
}

bool Formula::reads(std::string_view variable) const {
  if (!node_) return false;
  if (node_->kind == NodeKind::name) return node_->word == variable;
  const auto is_read = [&](const Formula& part) { return part.reads(variable); };
  if (std::ranges::count(own_variables(), variable) == 0) {
    const bool is_operand = node_->kind == NodeKind::def && std::ranges::count(node_->links, variable) > 0;
    return std::ranges::any_of(node_->operands, is_read) || (!is_operand && is_read(node_->closed_form));
  }
  // What comes before the loop takes the name may still read it.
  if (node_->kind == NodeKind::fold && is_read(node_->operands[1])) return true;
  for (const Formula& part : node_->operands) {
    if (part->kind != NodeKind::clause) continue;
    if (is_read(part->operands.back())) return true;
    if (std::ranges::any_of(part->operands, is_read)) break;
  }
  return false;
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

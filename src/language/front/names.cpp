// The names of a rule file, and the variables of its loops.
#include "language/front/expressions.hpp"

namespace nimber {

using syntax::Token;

void ExpressionCompiler::define(const Token& name, const Node* node) {
  if (!names_.try_emplace(name.text, node, names_.size() + functions_.size()).second)
    fail(name, tr("{} is already defined", quote(name.text)));
}

const Node* ExpressionCompiler::add_coordinate(const Token& name, syntax::FieldType type) {
  if (type.is_signed) program_.vocabulary.signed_fields.push_back(program_.arity());
  if (type.is_local) program_.local_fields.push_back(program_.arity());
  program_.vocabulary.coordinates.emplace_back(name.text);
  program_.vocabulary.kinds.push_back(type.kind);
  Node& node = add_given(name, type_of(type.kind));
  node.is_signed = type.is_signed;
  if (type.is_turn) program_.turn = &node;
  return &node;
}

Node& ExpressionCompiler::add_given(const Token& name, Type type) {
  Node& node = make(Op::coordinate, type, name.offset);
  node.name = name.text;
  node.value = static_cast<Word>(program_.arity());
  node.uses_position = node.changes_by_case = true;
  define(name, &node);
  program_.coordinates.push_back(&node);
  return node;
}

const Node* ExpressionCompiler::open_parameter(Type type, const Token& name) {
  Node& node = make(Op::variable, type, name.offset);
  node.name = name.text;
  node.uses_position = true;
  return &node;
}

const Node* ExpressionCompiler::look_up(const Token& name) {
  for (auto local = locals_.rbegin(); local != locals_.rend(); ++local) {
    if (local->first == name.text) return local->second;
  }
  if (const auto found = names_.find(name.text); found != names_.end()) {
    if (found->second.second < visible_) return found->second.first;
    fail(name, tr("{} is defined only below this function", quote(name.text)));
  }
  if (const Node* node = on_unknown_name ? on_unknown_name(name) : nullptr) return node;
  std::vector<std::string> known;
  for (const auto& [defined, meaning] : names_) known.emplace_back(defined);
  for (const auto& [local, node] : locals_) known.emplace_back(local);
  std::string hint = suggestion(name.text, known);
  if (hint.empty() && known.size() < 10) hint = tr("; the names here are: {}", fmt::join(known, ", "));
  fail(name, tr("{} is not defined{}", quote(name.text), known.empty() ? "" : hint));
}

std::vector<Clause> ExpressionCompiler::within(const std::vector<syntax::Clause>& clauses,
                                               absl::FunctionRef<void()> inside) {
  const std::size_t outer = locals_.size();
  std::vector<Clause> opened;
  for (const syntax::Clause& clause : clauses)
    clause.variables.empty() ? opened.push_back({nullptr, number(clause.expression[0])})
                             : add_for_clause(clause, opened);
  inside();
  locals_.resize(outer);
  return opened;
}

void ExpressionCompiler::add_for_clause(const syntax::Clause& loop, std::vector<Clause>& clauses) {
  const Token& token = loop.expression[0].token;
  const Node* source = value(loop.expression[0]);
  if (source->type == Type::number) fail(token, tr("\"for\" needs a list, or a range such as 1..n"));
  if (source->type == Type::character) source = converted(source, Type::string, token);
  if (source->op == Op::indices) {
    const Node* last =
        operation("-", token, {operation("len", token, source->operands), constant(Type::number, {1})});
    source = operation("..", token, {constant(Type::number, {0}), last});
  }
  const std::vector<Token>& names = loop.variables;
  if (names.size() == 1) {
    // A loop over one item only gives that a name.
    if (source->op == Op::list && source->clauses.empty() && source->operands.size() == 1)
      return void(locals_.emplace_back(
          names[0].text,
          clauses.emplace_back(Clause{variable(item_of(source->type), names[0]), source->operands[0]})
              .variable));
    locals_.emplace_back(names[0].text, add_loop(source, names[0], clauses));
    return;
  }
  if (depth_of(source->type) < 2) fail(token, tr("a \"for\" with several names needs a list of lists"));
  const Nodes items =
      unpack(add_loop(source, {.offset = token.offset}, clauses), names.size(), token, clauses);
  for (std::size_t i = 0; i < names.size(); ++i)
    locals_.emplace_back(names[i].text, named(items[i], names[i], clauses));
}

const Node* ExpressionCompiler::add_loop(const Node* list, const Token& name, std::vector<Clause>& clauses) {
  return clauses.emplace_back(Clause{variable(item_of(list->type), name), list}).variable;
}

Nodes ExpressionCompiler::unpack(const Node* list, std::size_t count, const Token& token,
                                 std::vector<Clause>& namings) {
  const auto number_of = [&](std::size_t i) { return constant(Type::number, {static_cast<Word>(i)}); };
  list = named(apply(Op::unpack, list->type, token.offset, {list, number_of(count)}),
               {.offset = token.offset}, namings);
  Nodes items;
  for (std::size_t i = 0; i < count; ++i) items.push_back(operation("[", token, {list, number_of(i)}));
  return items;
}

const Node* ExpressionCompiler::named(const Node* node, const Token& name, std::vector<Clause>& namings) {
  return node->is_free_to_reuse() ? node
                                  : namings.emplace_back(Clause{variable(node->type, name), node}).variable;
}

const Node* ExpressionCompiler::with(const std::vector<Clause>& namings, const Node* body) {
  return namings.empty() ? body : apply(Op::with, body->type, body->offset, {body}, namings);
}

const Node* ExpressionCompiler::variable(Type type, const Token& name) {
  Node& node = make(Op::variable, type, name.offset);
  node.name = name.text;
  node.loop_variables = {&node};
  return &node;
}

}  // namespace nimber

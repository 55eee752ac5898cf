#include "language/expressions.hpp"

#include <absl/cleanup/cleanup.h>

#include "language/typing.hpp"

namespace nimber {
namespace {

using syntax::Expression;
using syntax::Token;
using Form = Expression::Kind;

bool is_constant(const Node* node) { return node->op == Op::constant; }

bool is_free_to_reuse(const Node& node) {
  return is_constant(&node) || node.op == Op::coordinate || node.op == Op::variable || node.op == Op::let;
}

bool is_negative_literal(const Expression& written) {
  return written.kind == Form::operation && written.token.text == "-" && written.operands.size() == 1 &&
         written.operands[0].kind == Form::number;
}

std::string_view usual_spelling(const Token& token) {
  static const std::map<std::string_view, std::string_view> kSynonyms{
      {"//", "/"}, {"&&", "and"}, {"||", "or"}, {"!", "not"}, {"neighbors", "neighbours"}};
  return kSynonyms.contains(token.text) ? kSynonyms.at(token.text) : token.text;
}

}  // namespace

// ---- Expressions

const Node* ExpressionCompiler::value(const Expression& expression) {
  const Token& token = expression.token;
  budget_.spend();
  const absl::Cleanup leave = [&] { --depth_; };
  if (++depth_ > syntax::kMaxHeight + kMaxNesting) too_deep(token.offset);
  if (expression.kind == Form::number) return constant(Type::number, {token.number});
  if (expression.kind == Form::string) return string(token, false);
  if (expression.kind == Form::words) return move_name(expression);
  if (expression.kind == Form::name) return look_up(token);
  if (expression.kind == Form::list || expression.kind == Form::tuple) return list(expression);
  if (expression.kind == Form::slice) return slice(expression);
  std::vector<Clause> namings;
  const Node* body = nullptr;
  if (expand_call(expression, namings, [&](const Expression& own) { body = value(own); }))
    return with(namings, body);

  Nodes operands;
  for (const Expression& operand : expression.operands) operands.push_back(value(operand));
  if (expression.kind == Form::comparison) return chain(expression.operators, operands);
  if (operands.size() == 1 && (token.text == "-" || token.text == "+"))
    operands.insert(operands.begin(), constant(Type::number, {0}));
  if (token.text == "digits" && operands.size() == 1) operands.push_back(constant(Type::number, {10}));
  if (token.text == "replace" || token.text == "remove") {
    for (std::size_t i = 1; i + (token.text == "replace" ? 1 : 0) < operands.size(); ++i)
      operands[i] = index(operands[i], expression.operands[i]);
  }
  if (token.text == "[" && is_negative_literal(expression.operands[1]) && is_list(operands[0]->type))
    return apply(Op::item_from_end, item_of(operands[0]->type), token.offset, operands);
  return operation(usual_spelling(token), token, operands);
}

/// One character is a type of its own, which costs no more than a number.
const Node* ExpressionCompiler::string(const Token& token, bool is_in_name) {
  std::string text;
  for (std::size_t i = 0; i < token.text.size(); ++i) text += token.text[token.text[i] == '\\' ? ++i : i];
  const Words characters = characters_of(text);
  if (!is_in_name) program_.characters.insert(characters.begin(), characters.end());
  return characters.size() == 1 && !is_in_name ? constant(Type::character, {characters[0]})
                                               : constant(Type::string, {.list = characters});
}

const Node* ExpressionCompiler::move_name(const Expression& expression) {
  const Node* text = constant(Type::string, {});
  const std::set<Word> characters = program_.characters;
  for (const Expression& piece : expression.operands) {
    const Node* next = piece.kind == Form::string ? string(piece.token, true)
                                                  : operation("str", piece.token, {value(piece)});
    text = operation("+", piece.token, {text, next});
  }
  program_.characters = characters;
  return text;
}

const Node* ExpressionCompiler::list(const Expression& expression) {
  Nodes items;
  const std::vector<Clause> clauses = within(expression.clauses, [&] {
    for (const Expression& item : expression.operands) items.push_back(value(item));
  });
  if (items.empty()) return constant(Type::list, {});
  Type type = common_type(items).value_or(items[0]->type);
  // ["a", "b"] is two strings, but characters that a loop collects are one.
  if (type == Type::character && clauses.empty()) type = Type::string;
  if (depth_of(type) > 8)
    throw LimitError(program_.source.point_at(expression.token.offset,
                                              tr("past the limit of 9 lists within one another")));
  for (std::size_t i = 0; i < items.size(); ++i)
    items[i] = converted(items[i], type, expression.operands[i].token);
  return apply(Op::list, list_of(type), expression.token.offset, items, clauses);
}

const Node* ExpressionCompiler::slice(const Expression& expression) {
  const std::vector<Expression>& parts = expression.operands;
  const Node* items = value(parts[0]);
  const Node* step = number(parts[3]);
  const auto is_left_out = [](const Expression& end) {
    return end.kind == Form::number && end.token.text.empty();
  };
  if (step->is_constant(-1) && is_left_out(parts[1]) && is_left_out(parts[2]))
    return operation("reversed", expression.token, {items});
  if (!is_constant(step) || step->value < 1)
    fail(parts[3].token, tr("the step of a slice is a constant of 1 or more, apart from [::-1]"));
  items = operation("[:]", expression.token,
                    {items, index(number(parts[1]), parts[1]), index(number(parts[2]), parts[2])});
  return step->value == 1 ? items : operation("[::]", expression.token, {items, step});
}

/// Only an index that is written as a negative number counts from the end.
const Node* ExpressionCompiler::index(const Node* node, const Expression& written) {
  if (node->type != Type::number || is_negative_literal(written)) return node;
  return apply(Op::index, Type::number, written.token.offset, {node});
}

const Node* ExpressionCompiler::chain(const std::vector<Token>& links, const Nodes& operands) {
  const auto name = [&](std::size_t i) { return links[i].text == "not" ? "not in" : links[i].text; };
  const auto link = [&](std::size_t i) {
    return operation(name(i), links[i], {operands[i], operands[i + 1]});
  };
  const bool has_plain_tests = std::all_of(operands.begin(), operands.end() - 1,
                                           [](const Node* node) { return node->type == Type::number; });
  if (links.size() == 1 || !has_plain_tests) {
    const Node* all = link(0);
    for (std::size_t i = 1; i < links.size(); ++i) all = operation("and", links[i], {all, link(i)});
    return all;
  }
  Node& node = combine(Op::chain, Type::number, links[0].offset, operands);
  for (std::size_t i = 0; i < links.size(); ++i) {
    link(i);  // Fails if the types do not fit.
    node.links.push_back(resolve_overload(name(i), std::span(operands).subspan(i, 2))->op);
  }
  return &node;
}

const Node* ExpressionCompiler::operation(std::string_view name, const Token& token, Nodes operands) {
  const std::optional<Overload> overload = resolve_overload(name, operands);
  if (!overload) fail(token, why_no_overload(name, token.text, operands));
  for (std::size_t i = 0; i < operands.size(); ++i)
    operands[i] = converted(operands[i], overload->operands[i], token);
  const Op op = overload->op;
  if (is_comparison(op) && is_list(operands[0]->type)) return compare_lists(op, operands, token.offset);
  if (op == Op::text && converts(*operands[0], Type::string) && operands[0]->type != Type::list)
    return converted(operands[0], Type::string, token);
  if (op == Op::repeat && !is_list(operands[0]->type)) std::swap(operands[0], operands[1]);
  return apply(op, overload->result, token.offset, operands);
}

/// A test on lists becomes a test of `compare` or `count` against 0.
const Node* ExpressionCompiler::compare_lists(Op test, const Nodes& operands, std::size_t offset) {
  const Node* zero = constant(Type::number, {0});
  if (test != Op::in && test != Op::not_in)
    return apply(test, Type::number, offset, {apply(Op::compare, Type::number, offset, operands), zero});
  const Op counts = operands[0]->type == operands[1]->type ? Op::count_text : Op::count;
  return apply(test == Op::in ? Op::unequal : Op::equal, Type::number, offset,
               {apply(counts, Type::number, offset, {operands[1], operands[0]}), zero});
}

const Node* ExpressionCompiler::converted(const Node* node, Type type, const Token& token) {
  if (node->type == type) return node;
  if (!converts(*node, type, true))
    fail(token, tr("expected a {} here, not a {}", name_of(type), name_of(node->type)));
  if (node->type == Type::list) return constant(type, {});
  if (type == Type::string && is_constant(node)) return constant(type, {.list = {&node->value, 1}});
  return apply(type == Type::string ? Op::as_string : Op::as_character, type, token.offset, {node});
}

// ---- Names

void ExpressionCompiler::define(const Token& name, const Node* node) {
  if (!names_.try_emplace(name.text, node, names_.size() + functions_.size()).second)
    fail(name, tr("{} is already defined", quote(name.text)));
}

void ExpressionCompiler::define_function(const syntax::Statement& definition) {
  const std::vector<Token>& names = definition.names;
  std::set<std::string_view> operands;
  for (const Token& name : std::span(names).subspan(1)) {
    if (!operands.insert(name.text).second) fail(name, tr("{} is already defined", quote(name.text)));
  }
  if (!functions_.try_emplace(names[0].text, &definition, names_.size() + functions_.size()).second)
    fail(names[0], tr("the function {} is already defined", quote(names[0].text)));
}

const Node* ExpressionCompiler::add_coordinate(const Token& name, syntax::FieldType type) {
  if (type.is_signed) program_.vocabulary.signed_fields.push_back(program_.arity());
  if (type.is_local) program_.local_fields.push_back(program_.arity());
  program_.vocabulary.coordinates.emplace_back(name.text);
  program_.vocabulary.kinds.push_back(type.kind);
  return add_given(name, type_of(type.kind), type.is_signed);
}

const Node* ExpressionCompiler::add_given(const Token& name, Type type, bool is_signed) {
  Node& node = make(Op::coordinate, type, name.offset);
  node.name = name.text;
  node.uses_position = true;
  node.is_signed = is_signed;
  define(name, &node);
  return program_.coordinates.emplace_back(&node);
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

/// A function is compiled anew at each call, for the types that it is given there.
bool ExpressionCompiler::expand_call(const Expression& call, std::vector<Clause>& namings,
                                     absl::FunctionRef<void(const Expression&)> visit) {
  const auto found = functions_.find(call.token.text);
  if (call.kind != Form::call || found == functions_.end()) return false;
  const auto [definition, place] = found->second;
  if (place >= visible_) {
    // Above its definition, the name is still the built-in one.
    if (place > visible_ && std::ranges::count(operations(), call.token.text, &Operation::name) > 0)
      return false;
    fail(call.token, tr("a function can call only those above it, and so not itself"));
  }
  const std::span<const Token> names = std::span(definition->names).subspan(1);
  if (names.size() != call.operands.size()) {
    fail(call.token, tr("{} takes {}, not {}", quote(call.token.text),
                        counted(names.size(), "{} operand", "{} operands"), call.operands.size()));
  }
  decltype(locals_) operands;
  for (std::size_t i = 0; i < names.size(); ++i)
    operands.emplace_back(names[i].text, named(value(call.operands[i]), names[i], namings));
  std::swap(locals_, operands);
  const std::size_t outer = std::exchange(visible_, place);
  // A call takes more stack than other nesting does.
  depth_ += 2;
  if (depth_ > syntax::kMaxHeight + kMaxNesting) too_deep(call.token.offset);
  visit(definition->expression.value());
  depth_ -= 2;
  visible_ = outer;
  std::swap(locals_, operands);
  return true;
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
  return is_free_to_reuse(*node) ? node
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

// ---- Nodes

const Node* ExpressionCompiler::apply(Op op, Type type, std::size_t offset, const Nodes& operands,
                                      const std::vector<Clause>& clauses) {
  Node& node = combine(op, type, offset, operands);
  node.clauses = clauses;
  for (const Clause& clause : clauses) inherit(node, *clause.source);
  node.height += clauses.size();
  for (const Clause& clause : clauses) std::erase(node.loop_variables, clause.variable);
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
  for (const Node* read : operand.loop_variables) {
    if (!node.reads(read)) node.loop_variables.push_back(read);
  }
  node.height = std::max(node.height, operand.height + 1);
  if (node.height > 4 * syntax::kMaxHeight) too_deep(node.offset);
}

/// Plain arithmetic on constants is done now. Any other constant is computed once, if it is ever used.
const Node* ExpressionCompiler::simplified(const Node* node) {
  if (node->uses_position || !node->loop_variables.empty() || node->type == Type::range) return node;
  if (is_list(node->type) || !std::ranges::all_of(node->operands, is_constant)) return cached(node);
  try {
    return constant(node->type, interpreter_.value(*node));
  } catch (const Fault&) {
    return node;
  }
}

const Node* ExpressionCompiler::cached(const Node* node, std::string_view name) {
  if (is_free_to_reuse(*node)) return node;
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
    throw LimitError(program_.source.point_at(
        offset, tr("past the limit of 2 million operations, with each call written out")));
  budget_.require_room(program_.nodes.size(), 2 * sizeof(Node));
  return program_.nodes.emplace_back(
      Node{op, type, static_cast<std::uint32_t>(program_.nodes.size()), offset});
}

void ExpressionCompiler::too_deep(std::size_t offset) const {
  throw LimitError(
      program_.source.point_at(offset, tr("past the limit of nesting: too many names build on one another")));
}

}  // namespace nimber

// Calls of the file's own functions, and of the prelude's. A small function is written out where it is
// called, so that every analysis sees through it. One that is large, or calls itself, stays a Function.
#include <absl/cleanup/cleanup.h>

#include "language/front/expressions.hpp"
#include "language/front/typing.hpp"

namespace nimber {
namespace {

constexpr std::size_t kLargestWrittenOut = 2000;

void each_part(const syntax::Expression& whole, absl::FunctionRef<void(const syntax::Expression&)> visit) {
  visit(whole);
  for (const syntax::Expression& operand : whole.operands) each_part(operand, visit);
  for (const syntax::Clause& clause : whole.clauses) each_part(clause.expression[0], visit);
}

std::span<const syntax::Token> operand_names(const syntax::Statement& definition) {
  return std::span(definition.names).subspan(1);
}

/// Whether the body only hands each of its operands to other functions, once.
bool only_passes_on(const syntax::Statement& definition) {
  using Kind = syntax::Expression::Kind;
  std::set<std::string_view> used;
  bool is_plain = true;
  each_part(*definition.expression, [&](const syntax::Expression& part) {
    is_plain = is_plain && (part.kind == Kind::name ? used.insert(part.token.text).second
                                                    : part.kind == Kind::call || part.kind == Kind::number);
  });
  return is_plain;
}

}  // namespace

void ExpressionCompiler::define_function(const syntax::Statement& definition) {
  using Kind = syntax::Expression::Kind;
  const syntax::Token& name = definition.names[0];
  const auto operands = operand_names(definition);
  std::set<std::string_view> seen;
  for (const syntax::Token& operand : operands) {
    if (!seen.insert(operand.text).second) fail(operand, tr("{} is already defined", quote(operand.text)));
  }
  Definition own{&definition, names_.size() + functions_.size(), false, 0,
                 std::vector(operands.size(), true)};
  each_part(*definition.expression, [&](const syntax::Expression& part) {
    const auto called = part.kind == Kind::call ? functions_.find(part.token.text) : functions_.end();
    const bool is_written_out = called != functions_.end() && !called->second.is_recursive &&
                                called->second.size <= kLargestWrittenOut;
    own.size += is_written_out ? called->second.size : 1;
    if (part.kind != Kind::call || part.token.text != name.text) return;
    own.is_recursive = true;
    for (std::size_t i = 0; i < std::min(operands.size(), part.operands.size()); ++i) {
      if (part.operands[i].kind != Kind::name || part.operands[i].token.text != operands[i].text)
        own.is_passed_on[i] = false;
    }
  });
  if (!functions_.try_emplace(name.text, std::move(own)).second)
    fail(name, tr("the function {} is already defined", quote(name.text)));
}

/// Null if the call is of no function of the file.
const ExpressionCompiler::Definition* ExpressionCompiler::definition_for(
    const syntax::Expression& call) const {
  if (call.kind != syntax::Expression::Kind::call || prelude_call_) return nullptr;
  const auto found = functions_.find(call.token.text);
  if (found == functions_.end()) return nullptr;
  if (found->second.place > visible_) {
    // Above its definition, the name is still the built-in one.
    if (is_built_in(call.token.text)) return nullptr;
    fail(call.token, tr("a function can call only itself and those above it"));
  }
  if (const std::size_t wanted = found->second.is_passed_on.size(); wanted != call.operands.size()) {
    fail(call.token, tr("{} takes {}, not {}", quote(call.token.text),
                        counted(wanted, "{} operand", "{} operands"), call.operands.size()));
  }
  return &found->second;
}

void ExpressionCompiler::in_body(Locals operands, std::size_t visible, std::size_t offset,
                                 absl::FunctionRef<void()> work) {
  // A call takes more stack than other nesting does.
  const absl::Cleanup leave = [&, outer = std::exchange(visible_, visible)] {
    depth_ -= 2;
    visible_ = outer;
    std::swap(locals_, operands);
  };
  depth_ += 2;
  std::swap(locals_, operands);
  if (depth_ > syntax::kMaxHeight + kMaxNesting) too_deep(offset);
  work();
}

bool ExpressionCompiler::expand_call(const syntax::Expression& call, std::vector<Clause>& namings,
                                     absl::FunctionRef<void(const syntax::Expression&)> visit) {
  const Definition* definition = definition_for(call);
  if (definition == nullptr || definition->is_recursive) return false;
  Locals operands;
  for (const syntax::Token& name : operand_names(*definition->statement))
    operands.emplace_back(name.text, named(value(call.operands[operands.size()]), name, namings));
  in_body(std::move(operands), definition->place, call.token.offset,
          [&] { visit(*definition->statement->expression); });
  return true;
}

const Node* ExpressionCompiler::call_of(const Definition& definition, const syntax::Expression& call) {
  std::vector<Clause> namings;
  const Node* body = nullptr;
  if (definition.size <= kLargestWrittenOut &&
      expand_call(call, namings, [&](const syntax::Expression& own) { body = value(own); }))
    return with(namings, body);

  Nodes operands;
  for (const syntax::Expression& operand : call.operands) operands.push_back(value(operand));
  const Function& function = *instance_of(definition, operands, call.token);
  Node& node = combine(Op::call, function.result, call.token.offset, operands);
  node.function = &function;
  const std::size_t height = node.height;
  inherit(node, function.body == nullptr ? *function.itself : *function.body);
  node.height = height;
  if (function.body == nullptr) return &node;
  std::erase_if(node.loop_variables, [&](const Node* read) {
    const auto is_read = [&](const Node* operand) { return operand->reads(read); };
    return (read == function.itself || std::ranges::count(function.operands, read) > 0) &&
           std::ranges::none_of(operands, is_read);
  });
  return simplified(&node);
}

/// Leaves in `operands` only those that the function is given at each call.
const Function* ExpressionCompiler::instance_of(const Definition& definition, Nodes& operands,
                                                const syntax::Token& token) {
  std::vector<Type> types;
  Nodes fixed;
  for (const Node* operand : operands) {
    const bool is_fixed = definition.is_passed_on[fixed.size()] && is_list(operand->type) &&
                          operand->is_free_to_reuse() && operand->loop_variables.empty() &&
                          (operand->op != Op::constant || !operand->items.empty());
    fixed.push_back(is_fixed ? operand : nullptr);
    types.push_back(operand->type);
  }
  // Within a function, [] and a single character are taken for what it was given before.
  for (const auto& [instance, function] : instances_) {
    const auto& [own, own_types, own_fixed] = instance;
    if (own == &definition && function->body == nullptr &&
        std::ranges::equal(operands, own_types,
                           [](const Node* node, Type type) { return converts(*node, type); }))
      types = own_types;
  }
  const Nodes all = std::exchange(operands, {});
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (fixed[i] == nullptr) operands.push_back(converted(all[i], types[i], token));
  }
  const Instance instance{&definition, types, fixed};
  if (const auto known = instances_.find(instance); known != instances_.end()) return known->second;

  Function* function = nullptr;
  const auto compile = [&](Type result) {
    function = &program_.functions.emplace_back(Function{token.text, result, variable(Type::number, {})});
    Locals locals;
    for (const syntax::Token& name : operand_names(*definition.statement)) {
      const Node* const own = fixed[locals.size()];
      locals.emplace_back(
          name.text,
          own != nullptr ? own : function->operands.emplace_back(variable(types[locals.size()], name)));
    }
    instances_[instance] = function;
    const absl::Cleanup forget = [&] { instances_.erase(instance); };
    const syntax::Expression& written = *definition.statement->expression;
    in_body(std::move(locals), definition.place, token.offset, [&] {
      function->body = definition.is_recursive ? value_of_type(result, written) : value(written);
    });
    function->result = function->body->type;
    return function->body;
  };
  definition.is_recursive ? with_first_type_that_fits(Type::number, compile) : compile(Type::number);
  // One that calls back into an unfinished function is of use only there.
  const auto is_own = [&](const Node* read) {
    return read == function->itself || std::ranges::count(function->operands, read) > 0;
  };
  if (std::ranges::all_of(function->body->loop_variables, is_own)) instances_[instance] = function;
  return function;
}

const Node* ExpressionCompiler::from_prelude(const syntax::Statement& definition, const Nodes& operands,
                                             const syntax::Token& token) {
  const absl::Cleanup leave = [&, outer = prelude_call_] { prelude_call_ = outer; };
  prelude_call_ = prelude_call_.value_or(token.offset);
  const bool needs_names = !only_passes_on(definition);
  std::vector<Clause> namings;
  Locals locals;
  for (const syntax::Token& name : operand_names(definition)) {
    const Node* operand = operands[locals.size()];
    locals.emplace_back(name.text, needs_names ? named(operand, name, namings) : operand);
  }
  const Node* body = nullptr;
  in_body(std::move(locals), 0, token.offset, [&] { body = value(*definition.expression); });
  return with(namings, body);
}

}  // namespace nimber

// From the syntax of expressions to nodes: resolves names, checks types, and finds what need not be
// computed again.
#pragma once

#include <absl/functional/function_ref.h>

#include <map>

#include "language/front/syntax.hpp"
#include "language/run/interpreter.hpp"

namespace nimber {

using Nodes = std::vector<const Node*>;

class ExpressionCompiler {
 public:
  ExpressionCompiler(const std::shared_ptr<Program>& program, Budget& budget)
      : program_(*program), budget_(budget), interpreter_(program, budget) {}

  const Node* value(const syntax::Expression& expression);
  const Node* value_of_type(Type type, const syntax::Expression& expression) {
    return converted(value(expression), type, expression.token);
  }
  const Node* number(const syntax::Expression& expression) { return value_of_type(Type::number, expression); }
  const Node* operation(std::string_view name, const syntax::Token& token, Nodes operands);
  const Node* converted(const Node* node, Type type, const syntax::Token& token);
  const Node* constant(Type type, Datum value);
  /// Wraps the node in a `let`, which is computed only if it is used, and at most once for each position.
  const Node* cached(const Node* node, std::string_view name = {});
  /// The value of a node that does not use the position. A list lasts as long as the compiler.
  Datum evaluate(const Node& node) { return interpreter_.evaluate(node); }

  /// Of a loop around what is being compiled.
  [[nodiscard]] bool is_loop_variable(std::string_view name) const {
    return visible_ == SIZE_MAX && std::ranges::count(locals_, name, &Locals::value_type::first) > 0;
  }

  void define(const syntax::Token& name, const Node* node);
  /// The statement must outlive the compiler.
  void define_function(const syntax::Statement& definition);
  const Node* add_coordinate(const syntax::Token& name, syntax::FieldType type);
  /// A coordinate of any type, for a program that is given values and not positions.
  Node& add_given(const syntax::Token& name, Type type);
  /// A value that many positions share, but that is not known yet.
  const Node* open_parameter(Type type, const syntax::Token& name);

  /// Compiles the clauses. Their variables are in scope while `inside` runs.
  std::vector<Clause> within(const std::vector<syntax::Clause>& clauses, absl::FunctionRef<void()> inside);
  /// Writes out a call of a user's function that does not call itself: binds its operands in `namings`, and
  /// visits its body. Else false.
  bool expand_call(const syntax::Expression& call, std::vector<Clause>& namings,
                   absl::FunctionRef<void(const syntax::Expression& body)> visit);
  /// A variable for each item of a list in turn.
  const Node* add_loop(const Node* list, const syntax::Token& name, std::vector<Clause>& clauses);
  /// The items of a list that must have `count` of them.
  Nodes unpack(const Node* list, std::size_t count, const syntax::Token& token, std::vector<Clause>& namings);
  const Node* with(const std::vector<Clause>& namings, const Node* body);
  const Node* apply(Op op, Type type, std::size_t offset, const Nodes& operands,
                    const std::vector<Clause>& clauses = {});
  /// The same, for a caller that adds to the node. It is never cached.
  Node& combine(Op op, Type type, std::size_t offset, const Nodes& operands);

  /// The node with `change` applied to its operands and to the sources of its clauses.
  const Node* rebuilt(const Node& node, absl::FunctionRef<const Node*(const Node&)> change);
  const Node* variable(Type type, const syntax::Token& name);
  /// The value of a number that is the same throughout a run. Empty if it has a fault.
  std::optional<Word> fixed_number(const Node& node);

  [[noreturn]] void fail(const syntax::Token& token, std::string_view message) const {
    program_.source.fail(prelude_call_.value_or(token.offset), message);
  }

  // These resolve a name or a call that the file does not define, or else give null.
  std::function<const Node*(const syntax::Token& name)> on_unknown_name;
  std::function<const Node*(const syntax::Expression& call)> on_unknown_call;
  /// Whether a string may hold \n.
  bool allows_line_ends = false;

 private:
  using Locals = std::vector<std::pair<std::string_view, const Node*>>;

  struct Definition {
    const syntax::Statement* statement;
    /// How many names and functions the file defines before it.
    std::size_t place;
    bool is_recursive;
    /// Its operations, with all calls written out that would be.
    std::size_t size;
    /// For each operand, whether the calls of itself all pass it on unchanged.
    std::vector<bool> is_passed_on;
  };

  /// A function is compiled for its operands' types, and for the lists that stay the same throughout.
  using Instance = std::tuple<const Definition*, std::vector<Type>, Nodes>;

  // expressions.cpp
  const Node* string(const syntax::Token& token, bool is_in_name);
  const Node* move_name(const syntax::Expression& expression);
  const Node* list(const syntax::Expression& expression);
  const Node* fold(const syntax::Expression& expression);
  const Node* slice(const syntax::Expression& expression);
  const Node* chain(const std::vector<syntax::Token>& links, const Nodes& operands);
  const Node* index(const Node* node, const syntax::Expression& written);
  const Node* compare_lists(const syntax::Token& token, Op test, const Nodes& operands);
  const Node* with_first_type_that_fits(Type likely, absl::FunctionRef<const Node*(Type)> compile);

  // names.cpp
  const Node* look_up(const syntax::Token& name);
  void add_for_clause(const syntax::Clause& loop, std::vector<Clause>& clauses);
  const Node* named(const Node* node, const syntax::Token& name, std::vector<Clause>& namings);

  // functions.cpp
  [[nodiscard]] const Definition* definition_for(const syntax::Expression& call) const;
  const Node* call_of(const Definition& definition, const syntax::Expression& call);
  const Function* instance_of(const Definition& definition, Nodes& operands, const syntax::Token& token);
  const Node* from_prelude(const syntax::Statement& definition, const Nodes& operands,
                           const syntax::Token& token);
  void in_body(Locals operands, std::size_t visible, std::size_t offset, absl::FunctionRef<void()> work);

  // nodes.cpp
  const Node* apply(const BuiltIn& built_in, Type type, std::size_t offset, const Nodes& operands);
  void add_clauses(Node& node, const std::vector<Clause>& clauses) const;
  void inherit(Node& node, const Node& operand) const;
  const Node* simplified(const Node* node);
  Node& make(Op op, Type type, std::size_t offset);
  [[noreturn]] void too_deep(std::size_t offset) const;

  Program& program_;
  Budget& budget_;
  /// For constants.
  Interpreter interpreter_;
  /// For each name of the file: what it stands for, and how many definitions came before it.
  std::map<std::string_view, std::pair<const Node*, std::size_t>> names_;
  std::map<std::string_view, Definition> functions_;
  std::map<Instance, const Function*> instances_;
  /// By their lists of edges, so that all uses share one index.
  std::map<const Node*, const Node*> graphs_;
  /// The body of a function sees only the definitions before its own.
  std::size_t visible_ = SIZE_MAX;
  /// Variables and a function's operands, the innermost last.
  Locals locals_;
  /// Inside the prelude: the place of the user's call, which all nodes then get.
  std::optional<std::size_t> prelude_call_;
  std::size_t depth_ = 0;
};

}  // namespace nimber

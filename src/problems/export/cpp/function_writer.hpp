// Writes the body of one C++ function from a program's tree. Where the machine code of language/native
// follows the bytecode with jumps, this keeps the loops and the names that the user wrote.
#pragma once

#include <absl/functional/function_ref.h>

#include <deque>

#include "language/analysis/ranges.hpp"
#include "problems/export/cpp/helpers.hpp"

namespace nimber::cpp {

struct Expression {
  /// How tightly it binds. Compilers want brackets around bit operations, so those bind like a choice.
  enum Level : std::uint8_t { choice, either, both, comparison, sum, product, tight };

  /// The text as an operand at that level: in brackets if it binds less tightly.
  [[nodiscard]] std::string at(Level wanted) const { return level < wanted ? "(" + text + ")" : text; }

  std::string text;
  Level level = tight;
  bool is_bool = false;
  /// Its type is smaller than Number.
  bool is_narrow = false;
  /// It names a variable, and not a temporary.
  bool is_lvalue = false;
};

class FunctionWriter {
 public:
  /// What many cases share is defined by `outer`, if there is one.
  FunctionWriter(const Program& program, Names& names, Width& width, Budget& budget,
                 FunctionWriter* outer = nullptr)
      : program_(program),
        names_(names),
        scope_(names),
        budget_(budget),
        is_wide_(width.is_wide),
        facts_(width),
        outer_(outer) {}

  /// Gives a coordinate or an open parameter its name in C++.
  void bind(const Node& leaf, std::string name, Bounds bounds, bool is_bool = false);
  void assume_answers(std::function<Bounds(const Node& ask)> bounds) {
    facts_.assumed_answer = std::move(bounds);
  }
  Bounds bounds_of(const Node& node) { return facts_.bounds_of(node); }
  [[nodiscard]] bool is_used(const Node& leaf) const { return used_.contains(&leaf); }

  // These may first add statements to the current block.
  Expression value(const Node& node);
  Expression test(const Node& node);
  Expression negated(const Node& node);
  /// For an operand that may be skipped, as after && or ?. Any statements that it needs go into a lambda.
  Expression if_reached(const Node& node, absl::FunctionRef<Expression()> write);

  void add(std::string_view statement) { blocks_.back().add(statement); }
  void add(const std::string& head, absl::FunctionRef<void()> body);
  void add_if(const Expression& condition, absl::FunctionRef<void()> body) {
    add(fmt::format("if ({})", condition.text), body);
  }
  void add_choice(const std::string& condition, absl::FunctionRef<void()> yes, absl::FunctionRef<void()> no);
  void add_clauses(std::span<const Clause> clauses, absl::FunctionRef<void()> body);
  void add_return(const Node& node, bool is_test);

  [[nodiscard]] const Block& body() const { return blocks_.front(); }

  /// Whether operands that cannot fail are computed before a condition. That reads better, but costs time.
  bool computes_early = false;
  /// Set if it writes the members of a struct, whose names must then avoid some others.
  std::string (*member_name)(std::string_view) = nullptr;
  /// Gives what an `ask` stands for, and may first add statements.
  std::function<Expression(const Node& ask)> on_ask;
  /// `write` adds statements, and gives the result.
  Expression in_statements(const Node& node, absl::FunctionRef<Expression()> write);

 private:
  Block inner_block(absl::FunctionRef<void()> body, bool keeps_names = false);
  void add_loop(const Clause& loop, absl::FunctionRef<void()> body);
  std::string top_level_name(std::string_view wanted);
  Expression lambda_for(const Node& node, absl::FunctionRef<Expression()> write);

  Expression constant(const Node& node);
  Expression named(const Node& let);
  Expression table(const Node& node, const Words& items);
  Expression arithmetic(const Node& node);
  Expression comparison(Op op, const Node& left, const Node& right);
  Expression membership(const Node& item, const Node& list, bool is_negated);
  Expression logic(const Node& node);
  Expression list(const Node& node);
  Expression total_of_items(const Node& node);
  Expression fold(const Node& node);
  Expression call(const Node& node);
  Expression built_in(const Node& node);
  Expression wide(const Node& node);

  const Program& program_;
  Names& names_;
  Names::Scope scope_;
  Budget& budget_;
  bool is_wide_;
  Ranges facts_;
  FunctionWriter* outer_;
  /// The innermost last. What has a name for the whole function goes into the first.
  std::deque<Block> blocks_{1};
  std::map<const Node*, Expression> known_;
  std::map<const Function*, std::string> functions_;
  std::set<const Node*> used_;
  bool is_conditional_ = false;
};

}  // namespace nimber::cpp

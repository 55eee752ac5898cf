// Writes a program's expressions as Python. A list is a tuple there, and a character a string.
#pragma once

#include "language/analysis/ranges.hpp"
#include "problems/export/source_text.hpp"

namespace nimber::python {

using namespace source;

struct Expression {
  /// How tightly it binds. Bit operations always get brackets, so they bind like a choice.
  enum Level : std::uint8_t { choice, either, both, negation, comparison, sum, product, tight };

  /// The text as an operand at that level: in brackets if it binds less tightly.
  [[nodiscard]] std::string at(Level wanted) const { return level < wanted ? "(" + text + ")" : text; }

  std::string text;
  Level level = tight;
  bool is_bool = false;
};

/// Writes the body of one function.
class FunctionWriter {
 public:
  /// What does not change from case to case is defined by `outer`, if there is one.
  FunctionWriter(Names& names, Budget& budget, FunctionWriter* outer = nullptr)
      : names_(names), scope_(names), budget_(budget), outer_(outer) {}

  /// Gives a leaf its own name in Python, and returns that.
  std::string bind(const Node& leaf, std::string_view name);
  [[nodiscard]] bool is_used(const Node& leaf) const { return used_.contains(&leaf); }

  // These may first add definitions.
  Expression value(const Node& node);
  Expression test(const Node& node);

  void add(std::string_view statement) { blocks_.back().add(statement); }
  void add(const std::string& head, absl::FunctionRef<void()> body);
  void add_clauses(std::span<const Clause> clauses, absl::FunctionRef<void()> body);
  void add_return(const Node& node, bool is_test);
  [[nodiscard]] const Block& body() const { return blocks_.front(); }

  std::function<Expression(const Node& ask)> on_ask;

 private:
  /// The head of the first clause, without a colon. Takes as many clauses as it stands for.
  std::string clause_head(std::span<const Clause>& clauses);
  /// "ITEM for ... if ...".
  std::string generator(std::span<const Clause> clauses, absl::FunctionRef<std::string()> item);
  Expression named(const Node& let);
  Expression list(const Node& node);
  Expression fold(const Node& node);
  Expression call(const Node& node);
  Expression arithmetic(const Node& node);
  Expression logic(const Node& node);
  Expression comparison(const Node& node);
  Expression built_in(const Node& node);

  Names& names_;
  Names::Scope scope_;
  Budget& budget_;
  FunctionWriter* outer_;
  Width width_{.is_wide = true};
  Ranges ranges_{width_};
  /// The innermost last. Definitions go into the first.
  std::deque<Block> blocks_{1};
  std::map<const Node*, Expression> known_;
  std::map<const Function*, std::string> functions_;
  std::set<const Node*> used_;
};

}  // namespace nimber::python

// A user's rules as a typed tree. Nothing changes it after it is compiled, so threads may share it, and
// each back end reads it in its own way: the interpreter, the recogniser of heap games.
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "language/operations.hpp"
#include "language/rule_source.hpp"
#include "model/notation.hpp"

namespace nimber {

struct Node;

/// A loop over a list or a range, or, without a variable, a condition.
struct Clause {
  const Node* variable = nullptr;
  const Node* source = nullptr;
};

/// An expression. One that has a name is shared by all that use the name.
struct Node {
  [[nodiscard]] const Node& left() const { return *operands[0]; }
  [[nodiscard]] const Node& right() const { return *operands[1]; }
  [[nodiscard]] bool reads(const Node* variable) const {
    return std::ranges::count(loop_variables, variable) > 0;
  }

  Op op;
  Type type;
  std::uint32_t id;    ///< Its place in `Program::nodes`.
  std::size_t offset;  ///< In the source.

  std::vector<const Node*> operands{};
  std::vector<Op> links{};            ///< Of a chain: the test between each two operands.
  std::vector<Clause> clauses{};      ///< Of a comprehension.
  std::int64_t value = 0;             ///< Of a constant number.
  std::vector<std::int64_t> items{};  ///< Of a constant list.
  std::string_view name{};            ///< Of a coordinate or a loop variable.

  bool uses_position = false;
  std::vector<const Node*> loop_variables{};  ///< Those that it reads and does not bind itself.
  std::size_t height = 1;
};

/// A `move` or `split` statement.
struct MoveRule {
  /// The coordinates of the positions that it leaves, one position after another.
  std::vector<const Node*> coordinates;
  /// In their place, a list of them whose length varies.
  const Node* list = nullptr;
  const Node* gain = nullptr;
  std::vector<Clause> clauses;
  /// The last clause is a range along which every coordinate moves in equal steps, at one gain.
  bool ends_in_run = false;
  bool is_split = false;
};

/// A `lose if` or `win if` statement.
struct EndRule {
  const Node* condition;
  bool wins;
};

struct Program {
  explicit Program(RuleSource text) : source(std::move(text)) {}
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  [[nodiscard]] std::size_t arity() const { return coordinates.size(); }
  [[nodiscard]] bool has_scores() const { return std::ranges::any_of(move_rules, &MoveRule::gain); }
  [[nodiscard]] bool has_splits() const { return std::ranges::any_of(move_rules, &MoveRule::is_split); }
  [[nodiscard]] bool has_wins() const { return std::ranges::any_of(end_rules, &EndRule::wins); }

  /// The rules without their names, comments and layout.
  [[nodiscard]] std::string identity() const;

  RuleSource source;
  std::deque<Node> nodes;
  std::vector<const Node*> coordinates;
  std::vector<MoveRule> move_rules;
  std::vector<EndRule> end_rules;
  /// In place of rules.
  const Node* formula = nullptr;
  Vocabulary vocabulary;
  std::optional<Numbers> start;
};

using ProgramPointer = std::shared_ptr<const Program>;

}  // namespace nimber

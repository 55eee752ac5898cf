// Numbers as sums of terms, and the nodes that a rewrite builds from them.
#pragma once

#include <map>

#include "language/front/expressions.hpp"

namespace nimber::rewrite {

/// Thrown where a rule does not have the shape that a rewrite needs.
struct OtherShape {};

/// A constant plus multiples of *atoms*, which are nodes that are not looked into. The arithmetic throws
/// OtherShape before a factor can overflow.
struct Linear {
  struct ById {
    bool operator()(const Node* a, const Node* b) const { return a->id < b->id; }
  };

  Linear(Word number = 0) : constant(number) {}
  explicit Linear(const Node& atom) : terms{{&atom, 1}} {}

  friend Linear operator+(Linear a, const Linear& b);
  friend Linear operator*(Linear a, Word factor);
  friend Linear operator-(const Linear& a, const Linear& b) { return a + b * -1; }
  friend bool operator==(const Linear&, const Linear&) = default;

  [[nodiscard]] bool is_constant() const { return terms.empty(); }
  [[nodiscard]] Word factor_of(const Node* atom) const {
    return atom != nullptr && terms.contains(atom) ? terms.at(atom) : 0;
  }
  [[nodiscard]] Linear without(const Node* atom) const { return *this - Linear(*atom) * factor_of(atom); }

  std::map<const Node*, Word, ById> terms;
  Word constant = 0;
};

/// Makes nodes. Equal expressions become one node, so that they cancel in a Linear.
class Algebra {
 public:
  explicit Algebra(ExpressionCompiler& compiler) : nodes(compiler) {}

  const Node* number(Word value);
  /// An operation whose result is a number, or a range.
  const Node* apply(Op op, const Nodes& operands);
  const Node* node_of(const Linear& sum);
  /// As `ExpressionCompiler::rebuilt`.
  const Node* rebuilt(const Node& node, absl::FunctionRef<const Node*(const Node&)> change);
  /// The node with other nodes in the places of some of its free variables.
  const Node* substituted(const Node& node, const std::map<const Node*, const Node*>& values);

  ExpressionCompiler& nodes;
  /// The place in the source that new nodes get.
  std::size_t offset = 0;

 private:
  const Node* unique(const Node* node);

  std::map<std::tuple<Op, const BuiltIn*, Word, Nodes>, const Node*> known_;
};

}  // namespace nimber::rewrite

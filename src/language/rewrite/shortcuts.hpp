// Rewrites of single expressions and loops.
#pragma once

#include "language/rewrite/algebra.hpp"

namespace nimber::rewrite {

class Shortcuts {
 public:
  Shortcuts(Program& program, Algebra& algebra)
      : program_(program), algebra_(algebra), nodes_(algebra.nodes) {}

  /// The bodies of functions stay as they are.
  const Node* of(const Node& node);
  std::vector<Clause> of(std::vector<Clause> clauses);

 private:
  // prefix_sums.cpp
  const Node* by_prefix_sums(const Node& total);
  const Node* prefix_sums(const Node& list, Op op);

  // filtered_loops.cpp. The last two give what replaces the loop at the front of `rest`, or nothing.
  std::vector<Clause> with_short_loops(std::vector<Clause> clauses);
  void end_at_root(Clause& loop, const Clause& filter);
  std::vector<Clause> by_sieve(std::span<const Clause> rest);
  std::vector<Clause> by_index(std::span<const Clause> rest);

  const Node* call(std::string_view name, const Nodes& operands) {
    return nodes_.operation(name, {.offset = algebra_.offset}, operands);
  }
  const Node* variable(Type type, std::string_view name) {
    return nodes_.variable(type, {.text = name, .offset = algebra_.offset});
  }
  /// False if computing a constant list would be an error that the rules as written may not have.
  bool is_faultless(const Node& list) {
    return !list.is_fixed() || nodes_.fixed_number(*call("len", {&list}));
  }
  void note(Rewrite::Kind kind) { program_.rewrites.insert({algebra_.offset, kind}); }

  Program& program_;
  Algebra& algebra_;
  ExpressionCompiler& nodes_;
  std::map<const Node*, const Node*> done_;
  std::map<std::pair<const Node*, Op>, const Node*> prefix_sums_;
};

}  // namespace nimber::rewrite

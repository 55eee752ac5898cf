#include "language/rewrite/shortcuts.hpp"

namespace nimber::rewrite {

const Node* Shortcuts::of(const Node& node) {
  if (node.is_leaf()) return &node;
  if (done_.contains(&node)) return done_.at(&node);
  const Node* own = nodes_.rebuilt(node, [&](const Node& part) { return of(part); });
  if (own->op == Op::list) {
    const std::vector<Clause> clauses = with_short_loops(own->clauses);
    if (clauses != own->clauses) own = nodes_.apply(Op::list, own->type, own->offset, own->operands, clauses);
  } else if (own->op == Op::sum || own->op == Op::xor_of_items) {
    if (const Node* quick = by_prefix_sums(*own)) own = quick;
  }
  return done_[&node] = own;
}

std::vector<Clause> Shortcuts::of(std::vector<Clause> clauses) {
  for (Clause& clause : clauses) clause.source = of(*clause.source);
  return with_short_loops(std::move(clauses));
}

}  // namespace nimber::rewrite

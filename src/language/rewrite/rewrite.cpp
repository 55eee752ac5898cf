#include "language/rewrite/rewrite.hpp"

#include "language/rewrite/order_free.hpp"
#include "language/rewrite/shortcuts.hpp"
#include "language/rewrite/stretches.hpp"

namespace nimber {
namespace {

void sort_order_free_lists(Program& program, ExpressionCompiler& nodes) {
  for (std::size_t field = 0; field < program.arity() && program.symmetries.empty(); ++field) {
    const FieldKind kind = program.vocabulary.kinds[field];
    if ((kind != FieldKind::list && kind != FieldKind::string) || !rewrite::is_order_free(program, field))
      continue;
    for (MoveRule& rule : program.move_rules) {
      for (std::size_t i = field; i < rule.coordinates.size(); i += program.arity()) {
        const Node*& list = rule.coordinates[i];
        if (list->op == Op::sorted) continue;
        list = nodes.operation("sorted", {.offset = list->offset}, {list});
        program.rewrites.insert({program.coordinates[field]->offset, Rewrite::Kind::multiset});
      }
    }
  }
}

void take_shortcuts(Program& program, rewrite::Algebra& algebra) {
  rewrite::Shortcuts shortcuts(program, algebra);
  const auto shorten = [&](const Node*& node) { node = node == nullptr ? nullptr : shortcuts.of(*node); };
  for (MoveRule& rule : program.move_rules) {
    rule.clauses = shortcuts.of(rule.clauses);
    rule.part_clauses = shortcuts.of(rule.part_clauses);
    std::ranges::for_each(rule.coordinates, shorten);
    shorten(rule.gain);
  }
  for (EndRule& end : program.end_rules) shorten(end.condition);
  for (auto& [condition, offset] : program.requirements) shorten(condition);
}

}  // namespace

ProgramPointer rewritten(const Program& rules, Budget& budget, const ParameterValues& values,
                         bool keeps_moves) {
  const std::shared_ptr<Program> program = with_parameters(rules, values, budget);
  ExpressionCompiler nodes(program, budget);
  rewrite::Algebra algebra(nodes);
  if (!keeps_moves) sort_order_free_lists(*program, nodes);
  take_shortcuts(*program, algebra);
  if (!program->is_all_numbers() || program->vocabulary.has_signs()) return program;
  for (MoveRule& rule : program->move_rules) {
    rule.stretches = find_stretches(*program, rule, algebra);
    if (!rule.stretches.empty() && !rule.is_split)
      program->rewrites.insert({rule.offset, Rewrite::Kind::running_result});
  }
  return program;
}

std::vector<std::string> describe_rewrites(const Program& program) {
  constexpr std::array kWords{translatable("a range of moves is kept as a running result"),
                              translatable("a total over part of a list comes from prefix sums"),
                              translatable("a scan of a list is replaced by an index"),
                              translatable("divisors or primes come from a sieve"),
                              translatable("the order of a list does not matter, so it is kept sorted"),
                              translatable("a loop ends at a square root, where its test must fail")};
  std::vector<std::string> lines;
  for (const auto& [offset, kind] : program.rewrites)
    lines.push_back(
        tr("{}: {}", program.source.place_of(offset), translated(kWords[static_cast<std::size_t>(kind)])));
  const auto [first, last] = std::ranges::unique(lines);
  lines.erase(first, last);
  return lines;
}

}  // namespace nimber

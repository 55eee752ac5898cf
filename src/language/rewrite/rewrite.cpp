#include "language/rewrite/rewrite.hpp"

#include "language/rewrite/stretches.hpp"

namespace nimber {

ProgramPointer rewritten(const Program& rules, Budget& budget, const ParameterValues& values) {
  const std::shared_ptr<Program> program = with_parameters(rules, values, budget);
  ExpressionCompiler nodes(program, budget);
  rewrite::Algebra algebra(nodes);
  if (program->is_all_numbers() && !program->vocabulary.has_signs()) {
    for (MoveRule& rule : program->move_rules) {
      rule.stretches = find_stretches(*program, rule, algebra);
      if (!rule.stretches.empty() && !rule.is_split)
        program->rewrites.insert({rule.offset, Rewrite::Kind::running_result});
    }
  }
  return program;
}

}  // namespace nimber

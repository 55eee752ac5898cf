#include "solver/solve.hpp"

#include "solver/methods.hpp"
#include "solver/plan.hpp"

namespace nimber {
namespace {

bool can_cycle(const Position& position) {
  return std::ranges::any_of(position.parts, [](const Part& part) {
    for (std::size_t i = 0; part.game->cycles && i < part.states.size(); ++i) {
      if (part.game->cycles(part.states[i])) return true;
    }
    return false;
  });
}

Verdict follow(Plan plan, const Position& position, const Question& question, Budget& budget) {
  Verdict verdict(question, budget);
  switch (verdict.method = plan.method) {
    case Method::theory:
      solve_by_theory(position, question, verdict);
      break;
    case Method::values:
      solve_by_values(position, question, verdict, budget);
      break;
    case Method::lone_search:
      solve_by_lone_search(position, question, plan.goal, verdict, budget);
      break;
    case Method::sum_search:
      solve_by_sum_search(position, question, verdict, budget);
      break;
    case Method::loopy_values:
      solve_by_loopy_values(position, question, verdict, budget);
      break;
    case Method::retrograde:
      solve_by_retrograde(position, question, verdict, budget);
      break;
  }
  return verdict;
}

}  // namespace

Verdict solve(const Position& position, const Question& question, Budget& budget) {
  if (const std::optional<Plan> hopeful = make_hopeful_plan(position, question)) {
    try {
      return follow(*hopeful, position, question, budget);
    } catch (const CycleError&) {
      return follow(make_plan(position, question, [] { return true; }), position, question, budget);
    }
  }
  return follow(make_plan(position, question, [&] { return can_cycle(position); }), position, question,
                budget);
}

}  // namespace nimber

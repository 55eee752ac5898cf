#include "methods/plan.hpp"

#include "methods/misere/misere_solver.hpp"
#include "methods/partizan/partizan_solver.hpp"
#include "methods/techniques.hpp"

namespace nimber {
namespace {

void refuse_unanswerable(const Position& position, const Question& question) {
  for (const auto& [game, states] : position.parts) {
    const Traits& traits = game->traits();
    if (traits.quantity != Quantity::value && !position.is_lone()) {
      throw InputError(tr("{} has no Grundy value, since {}; it can only be solved on its own, not in a sum",
                          game->name(Detail::brief), translated(traits.why_no_value)));
    }
    if (!traits.why_no_sum.empty() && !position.is_lone()) throw InputError(traits.why_no_sum);
    if (traits.quantity == Quantity::score && question.misere)
      throw InputError(tr("a game with scores has no misere form: negate its gains instead"));
    if (question.misere && !traits.why_no_misere.empty())
      throw InputError(tr("this position has no misere form, since {}", translated(traits.why_no_misere)));
  }
}

/// In a sum, one player could go round such a cycle while the other moves elsewhere.
void refuse_partizan_cycles(const Position& position) {
  position.each_state([&](Place /*place*/, const Game& game, StateView state) {
    if (position.is_lone() || !game.traits().is_partizan || !game.can_cycle(state)) return;
    throw InputError(
        tr("play can come back to a position in {}, so it has no canonical form; a partizan game "
           "with cycles can only be solved on its own, not in a sum",
           printable(game.notation->brief(state))));
  });
}

bool has_forms(const Position& position, const Question& question) {
  return position.is_partizan() && !question.misere &&
         position.parts[0].game->traits().quantity == Quantity::value;
}

/// Parts of one game are that game with all of their states, and its own theory may cover that.
bool has_own_theory(const Position& position, bool misere) {
  const Game& game = *position.parts[0].game;
  StateList storage;
  return game.winners && position.is_of_one_game() &&
         game.winners->covers(states_of_one_game(position, storage), misere);
}

}  // namespace

bool has_misere_theory(const Position& position, const Question& question) {
  return question.misere && !position.has_partizan_part() &&
         position.parts[0].game->traits().quantity == Quantity::value;
}

bool stays_lone(const Position& position) {
  const Game& game = *position.parts[0].game;
  return position.is_lone() && game.search && !game.traits().may_split && !game.traits().is_partizan;
}

Plan make_plan(const Position& position, const Question& question, absl::FunctionRef<bool()> can_cycle) {
  refuse_unanswerable(position, question);
  const Quantity quantity = question.misere || position.is_partizan()
                                ? Quantity::winner
                                : position.parts[0].game->traits().quantity;
  const bool has_values = quantity == Quantity::value;
  const Goal who_wins{Quantity::winner, question.misere};

  // 1. A theory of who wins may be far cheaper than values, but need not know them.
  if (!(has_values && question.ask == Ask::value) && !position.is_partizan() &&
      has_own_theory(position, question.misere))
    return {Technique::theory, who_wins};
  // 2. Cycles leave only the methods that work backwards.
  const bool needs_values =
      !position.is_lone() || question.ask == Ask::value || question.ask == Ask::everything;
  if (can_cycle()) {
    refuse_partizan_cycles(position);
    return {has_values && needs_values ? Technique::loopy_values : Technique::retrograde, who_wins};
  }
  // 3. Values add up, so each state is solved on its own.
  if (has_values) return {Technique::values, {Quantity::value}};
  if (has_forms(position, question)) return {Technique::forms, who_wins};
  // 4. What is left is searched. In normal play, the look for cycles has done that already.
  if (stays_lone(position))
    return {Technique::lone_search, question.misere ? who_wins : Goal::exhaustive(quantity)};
  return {has_misere_theory(position, question) ? Technique::quotient : Technique::sum_search, who_wins};
}

std::optional<Plan> plan_assuming_no_cycles(const Position& position, const Question& question) {
  refuse_unanswerable(position, question);
  if (has_forms(position, question)) return Plan{Technique::forms, {Quantity::winner}};
  const auto is_searched = [](const Part& part) { return part.game->search != nullptr; };
  if (std::ranges::none_of(position.parts, is_searched) ||
      position.parts[0].game->traits().quantity == Quantity::score ||
      has_own_theory(position, question.misere))
    return std::nullopt;
  return Plan{stays_lone(position) ? Technique::lone_search : Technique::sum_search,
              {Quantity::winner, question.misere}};
}

Verdict solve_by(Plan plan, const Position& position, const Question& question, Budget& budget) {
  Verdict verdict(question, budget);
  switch (verdict.technique = plan.technique) {
    case Technique::theory:
      solve_by_theory(position, question, verdict, budget);
      break;
    case Technique::proof:
    case Technique::values:
      solve_by_values(position, question, verdict, budget);
      break;
    case Technique::lone_search:
      solve_by_lone_search(position, question, plan.goal, verdict, budget);
      break;
    case Technique::sum_search:
      solve_by_sum_search(position, question, verdict, budget);
      break;
    case Technique::tame:
    case Technique::quotient:
      MisereSolver(budget).solve(position, question, verdict);
      break;
    case Technique::loopy_values:
      solve_by_loopy_values(position, question, verdict, budget);
      break;
    case Technique::forms:
    case Technique::cutoffs:
      PartizanSolver(budget).solve(position, question, verdict);
      break;
    case Technique::retrograde:
      solve_by_retrograde(position, question, verdict, budget);
      break;
  }
  if (question.ask == Ask::move) verdict.keep_only_winner();
  return verdict;
}

void forget_searches(const Position& position) {
  for (const Part& part : position.parts) {
    if (part.game->search) part.game->search->forget();
    part.game->solved_graph->forget();
    part.game->misere_sums = nullptr;
  }
}

const StateList& states_of_one_game(const Position& position, StateList& storage) {
  if (position.parts.size() == 1) return position.parts[0].states;
  position.each_state(
      [&](Place /*place*/, const Game& /*game*/, StateView state) { storage.push_back(state); });
  return storage;
}

}  // namespace nimber

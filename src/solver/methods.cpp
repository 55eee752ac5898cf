// The methods that leave the work to a game's own theory or search.
#include "solver/methods.hpp"

#include "search/folds.hpp"
#include "solver/plan.hpp"

namespace nimber {

void solve_by_theory(const Position& position, const Question& question, Verdict& verdict) {
  WinnerTheory& theory = *position.parts[0].game->winners;
  StateList storage;
  const StateList& states = states_of_one_game(position, storage);
  if (question.ask != Ask::everything) {
    verdict.winner = theory.winner(states, question.misere);
    return;
  }
  theory.decide(states, question.misere, verdict);
  // The theory has numbered the states through all parts.
  std::vector<std::size_t> starts{0};
  for (const Part& part : position.parts) starts.push_back(starts.back() + part.states.size());
  for (auto& [place, move] : verdict.winning.listed()) {
    place.part = static_cast<std::size_t>(std::ranges::upper_bound(starts, place.state) - starts.begin()) - 1;
    place.state -= starts[place.part];
  }
}

void solve_by_values(const Position& position, const Question& question, Verdict& verdict, Budget& budget) {
  Integer total;
  position.each_state([&](Place /*place*/, const Game& game, StateView state) {
    budget.spend(1 + boxed_bytes(total) / 64);
    total ^= game.values->value(state);
  });
  verdict.winner = first_if(total != 0);
  verdict.value = total;
  if (total == 0 || question.ask != Ask::everything) return;

  // The verdict stands even if some state's moves are out of reach, provided that one move is known.
  std::exception_ptr limit;
  position.each_state([&](Place place, const Game& game, StateView state) {
    if (limit && budget.seconds_left() <= 0) return;
    try {
      budget.spend(1 + boxed_bytes(total) / 64);
      verdict.winning.set_place(place);
      game.values->find_moves(state, game.values->value(state) ^ total, verdict.winning);
    } catch (const LimitError&) {
      if (question.max_moves == kAllMoves) throw;
      limit = std::current_exception();
      verdict.winning.give_up_counting();
    }
  });
  if (limit && verdict.winning.listed().empty() && verdict.winning.wants_more())
    std::rethrow_exception(limit);
}

void solve_by_lone_search(const Position& position, const Question& question, Goal goal, Verdict& verdict,
                          Budget& budget) {
  Searcher& search = *position.parts[0].game->search;
  verdict.set(search.evaluate(goal, position.state({})));
  if (verdict.winner == Winner::draw) verdict.drawing.emplace(question.max_moves, budget);
  if (question.ask != Ask::everything) return;
  for (Move& move : position.moves({})) {
    const std::int64_t worth = worth_of(move, search, goal);
    if (worth > 0) {
      verdict.winning.add(std::move(move));
    } else if (worth == 0 && verdict.drawing) {
      verdict.drawing->add(std::move(move));
    }
  }
}

std::int64_t worth_of(const Move& move, Searcher& search, Goal goal) {
  const Cell reply = search.evaluate(goal, move.after[0]);
  return goal.quantity == Quantity::score ? lead_after(move.gain, reply.code) : reply.is_losing() ? 1 : 0;
}

}  // namespace nimber

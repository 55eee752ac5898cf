// The techniques that leave the work to a game's own theory or search.
#include "methods/techniques.hpp"

#include "methods/plan.hpp"
#include "planner/tuning.hpp"
#include "search/folds.hpp"

namespace nimber {
namespace {

/// Adds the first winning move if that is quick to find, and else the one that the search has already found.
void add_one_winning_move(const Position& position, Goal goal, MoveTally& tally, Budget& budget) {
  Searcher& search = *position.parts[0].game->search;
  const auto add_first = [&](auto loses) {
    for (Move& move : position.moves({})) {
      if (loses(move.after[0])) return tally.add(std::move(move));
    }
  };
  const auto loses = [&](StateView state) { return search.evaluate(goal, state).is_losing(); };
  // The rules may fail in a position that best play never reaches, so such an error is ignored here.
  rules_fail_in([&] {
    limit_met_by([&] { budget.finishes_within(tuning::kFirstWinningMove, [&] { add_first(loses); }); });
  });
  if (tally.total() == 0) add_first([&](StateView state) { return search.knows_loss(goal, state); });
  if (tally.total() == 0) add_first(loses);
}

void add_value_beside_theory(const Game& game, const StateList& states, Verdict& verdict, Budget& budget) {
  const Question& question = verdict.question;
  const std::optional<Steps> usual = game.winners->steps_for_value(states);
  if (!usual && !question.is_thorough) return;
  const Steps steps = std::min(usual.value_or(0), question.is_in_play ? tuning::kValueAsExtra : kNoEnd);
  const std::optional<std::string> note =
      seek_extra(tr("the value"), steps, question.is_thorough, budget, [&] {
        budget.poll();
        Integer total;
        for (std::size_t i = 0; i < states.size(); ++i) total ^= game.values->value(states[i]);
        verdict.value = total;
      });
  if (note && !question.is_in_play) verdict.notes.push_back(*note);
}

}  // namespace

void solve_by_theory(const Position& position, const Question& question, Verdict& verdict, Budget& budget) {
  WinnerTheory& theory = *position.parts[0].game->winners;
  StateList storage;
  const StateList& states = states_of_one_game(position, storage);
  verdict.winner = theory.winner(states, question.misere);
  if (!question.wants_moves()) return;
  const bool has_value = question.ask != Ask::move && !question.misere &&
                         position.parts[0].game->traits().quantity == Quantity::value;
  if (verdict.winner == Winner::second) {
    if (has_value) verdict.value = 0;
    return;
  }
  verdict.seek_moves([&] { theory.add_moves(states, question.misere, verdict.winning); });
  if (has_value) add_value_beside_theory(*position.parts[0].game, states, verdict, budget);

  // The theory numbered the states of all parts in one run, so each place is mapped back to its part.
  std::vector<std::size_t> starts{0};
  for (const Part& part : position.parts) starts.push_back(starts.back() + part.states.size());
  for (auto& [place, move, lead] : verdict.winning.listed()) {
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
  if (total == 0 || !question.wants_moves()) return;

  // One state's moves may be out of reach, and another's not.
  bool is_late = false;
  position.each_state([&](Place place, const Game& game, StateView state) {
    if (is_late || (question.ask == Ask::move && !verdict.winning.wants_more())) return;
    verdict.seek_moves([&] {
      is_late = true;
      budget.spend(1 + boxed_bytes(total) / 64);
      if (!verdict.winning.total()) budget.poll();
      is_late = false;
      verdict.winning.set_place(place);
      game.values->find_moves(state, game.values->value(state) ^ total, verdict.winning);
    });
  });
}

void solve_by_lone_search(const Position& position, const Question& question, Goal goal, Verdict& verdict,
                          Budget& budget) {
  Searcher& search = *position.parts[0].game->search;
  verdict.set(search.evaluate(goal, position.state({})));
  if (verdict.winner == Winner::draw) verdict.drawing.emplace(question.max_moves, budget);
  if (!question.wants_moves() || (verdict.winner == Winner::second && !verdict.score)) return;
  if (question.ask == Ask::move && !verdict.score)
    return verdict.seek_moves([&] { add_one_winning_move(position, goal, verdict.winning, budget); });
  add_moves_by_worth(position, [&](const Move& move) { return worth_of(move, search, goal); }, verdict);
}

void add_moves_by_worth(const Position& position, absl::FunctionRef<Word(const Move&)> worth_of,
                        Verdict& verdict) {
  verdict.seek_moves([&] {
    for (Move& move : position.moves({})) {
      const Word worth = worth_of(move);
      const auto lead = verdict.score ? std::optional(worth) : std::nullopt;
      if (lead && lead == verdict.score && !verdict.best) verdict.best = {{}, move, lead};
      if (worth > 0) {
        verdict.winning.add(std::move(move), lead);
      } else if (worth == 0 && verdict.drawing) {
        verdict.drawing->add(std::move(move), lead);
      }
    }
  });
}

std::int64_t worth_of(const Move& move, Searcher& search, Goal goal) {
  const Cell reply = search.evaluate(goal, move.after[0]);
  return reply.quantity == Quantity::score ? lead_after(move.gain, reply.code) : reply.is_losing() ? 1 : 0;
}

}  // namespace nimber

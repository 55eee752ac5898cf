// How long best play lasts, when the winner hurries and the loser stalls.
#include "methods/plan.hpp"
#include "methods/sum_search.hpp"
#include "methods/techniques.hpp"
#include "search/search.hpp"

namespace nimber {
namespace {

/// A game with scores, cut down to its optimal moves. A state is the game's, followed by 1 if the player to
/// move is the winner.
struct BestLines {
  using Number = Integer;

  template <typename Sink>
  bool list_moves(StateView marked, Sink& sink) const {
    const Goal goal = Goal::exhaustive(Quantity::score);
    const StateView state = marked.first(marked.size() - 1);
    const Word score = game.search->evaluate(goal, state).code;
    for (Move& move : impartial_moves(*game.rules, state)) {
      if (worth_of(move, *game.search, goal) != score) continue;
      move.after[0].push_back(1 - marked.back());
      if (!sink.move(move.after[0], 0)) break;
    }
    return marked.back() == 1;
  }

  static std::string describe(StateView state) { return join(state, ", "); }

  const Game& game;
};

void add_length_with_scores(const Position& position, Verdict& verdict, Budget& budget) {
  BestLines lines{position.game({})};
  HashSearch<BestLines, LengthFold> search(lines, LengthFold(false), budget);
  const auto moves_from = [&](StateView state, bool mover_wins) {
    State marked = copy_of(state);
    marked.emplace_back(mover_wins ? 1 : 0);
    return LengthFold::moves_in(search.evaluate(marked));
  };
  verdict.length = moves_from(position.state({}), verdict.winner == Winner::first);
  for (Move& move : position.moves({})) {
    if (worth_of(move, *lines.game.search, Goal::exhaustive(Quantity::score)) != verdict.score ||
        moves_from(move.after[0], verdict.winner == Winner::second) + 1 != verdict.length)
      continue;
    verdict.best = {{}, std::move(move), verdict.score};
    if (verdict.winner == Winner::first) verdict.winning.list_first(*verdict.best);
    return;
  }
}

void add_length_by_lone_search(const Position& position, bool misere, Verdict& verdict) {
  Searcher& search = *position.parts[0].game->search;
  const Goal goal = Goal::fastest_win(misere);
  const Word own = search.evaluate(goal, position.state({})).code;
  verdict.length = LengthFold::moves_in(own);
  if (own < 0) return;
  for (Move& move : position.moves({})) {
    if (worth_of(move, search, goal) == own + 1) return verdict.winning.list_first({{}, std::move(move)});
  }
}

void find_length(const Position& position, const Question& question, Verdict& verdict, Budget& budget) {
  if (verdict.score) return add_length_with_scores(position, verdict, budget);
  try {
    if (!verdict.can_cycle())
      return stays_lone(position) ? add_length_by_lone_search(position, question.misere, verdict)
                                  : add_length_of_sum(position, question.misere, verdict, budget);
  } catch (const CycleError&) {  // NOLINT(bugprone-empty-catch): a search for the winner may miss a cycle
  }
  Verdict backwards({.max_moves = 1}, budget);
  solve_by_retrograde(position, {.misere = question.misere, .max_moves = 1, .wants_length = true}, backwards,
                      budget);
  verdict.length = backwards.length;
  if (!backwards.winning.listed().empty()) verdict.winning.list_first(backwards.winning.listed()[0]);
}

}  // namespace

void add_lone_length(const Position& position, absl::FunctionRef<Outcome(StateView)> outcome,
                     Verdict& verdict) {
  const Outcome own = outcome(position.state({}));
  if (own.winner == Winner::draw) return;
  verdict.length = own.length;
  for (Move& move : position.moves({})) {
    const Outcome after = outcome(move.after[0]);
    if (after.winner == Winner::second && after.length + 1 == own.length)
      return verdict.winning.list_first({{}, std::move(move)});
  }
}

void add_length(const Position& position, const Question& question, Verdict& verdict, Budget& budget) {
  if (verdict.length || verdict.winner == Winner::draw) return;
  const std::optional<std::string> limit =
      limit_met_by([&] { find_length(position, question, verdict, budget); });
  if (limit && !verdict.length) verdict.notes.push_back(tr("the length is out of reach: {}", *limit));
}

}  // namespace nimber

// Misere play, and games without values: the whole sum is searched as one game.
#include "search/search.hpp"
#include "solver/methods.hpp"

namespace nimber {
namespace {

Numbers state_of(const Position& position, const SumRules& sum) {
  Numbers state;
  for (const auto& [game, numbers] : position.parts) sum.add(*game, numbers, state);
  return state;
}

/// Calls `visit(place, move, state after it)` for every move of the position.
template <typename Visit>
void each_move(const Position& position, const SumRules& sum, NumberSpan state, Visit visit) {
  position.each_component([&](Place place, Game& game, NumberSpan component) {
    for (Move& move : game.moves(component)) visit(place, move, sum.after(state, game, component, move));
  });
}

}  // namespace

Verdict solve_by_search(const Position& position, const Question& question, Budget& budget) {
  const SumRules sum(budget);
  Search search(sum, question.misere ? Goal::misere_win : Goal::win, budget);
  const Numbers state = state_of(position, sum);
  Verdict verdict(question, budget);
  verdict.method = Method::search;
  verdict.winner = at_place([] { return "this position has no formula, and its search is too large"; },
                            [&] { return first_if(search.evaluate(state) == 1); });
  if (verdict.winner == Winner::second || question.winner_only) return verdict;
  each_move(position, sum, state, [&](Place place, Move& move, NumberSpan next) {
    verdict.winning.set_place(place);
    if (search.evaluate(next) == 0) verdict.winning.add(std::move(move));
  });
  return verdict;
}

std::optional<Verdict> solve_by_retrograde(const Position& position, const Question& question,
                                           std::uint64_t steps, Budget& budget) {
  const SumRules sum(budget);
  MoveGraph graph(sum, budget);
  const Numbers state = state_of(position, sum);
  const std::optional<StateId> root = graph.add_within(state, steps);
  if (!root) return std::nullopt;
  const auto outcomes = solve_outcomes(graph, question.misere, budget);
  const Outcome outcome = outcomes[*root];

  Verdict verdict(question, budget);
  verdict.method = Method::cycles;
  verdict.winner = outcome.winner;
  MoveTally& drawing = verdict.drawing.emplace(question.max_moves, budget);
  if (outcome.winner != Winner::draw && position.parts.size() == 1) verdict.length = outcome.length;
  std::optional<PlacedMove> fastest;
  each_move(position, sum, state, [&](Place place, Move& move, NumberSpan next) {
    const Outcome after = outcomes[graph.add(next)];
    if (after.winner == Winner::first) return;
    if (after.winner == Winner::second && after.length + 1 == outcome.length && !fastest)
      fastest = {place, move};
    MoveTally& tally = after.winner == Winner::second ? verdict.winning : drawing;
    tally.set_place(place);
    tally.add(std::move(move));
  });
  if (fastest) verdict.winning.list_first(std::move(*fastest));
  return verdict;
}

}  // namespace nimber

#include "solver/sum_search.hpp"

#include "search/search.hpp"
#include "solver/methods.hpp"

namespace nimber {
namespace {

SumSpace::Sum sum_of(const Position& position, SumSpace& space) {
  SumSpace::Sum sum = SumSpace::empty(position.to_move, position.is_partizan());
  for (const auto& [game, states] : position.parts) space.add(*game->rules, states, sum);
  return sum;
}

/// Calls `visit(place, move, sum after it)` for every move of the position.
template <typename Visit>
void each_option(const Position& position, SumSpace& space, Visit visit) {
  const SumSpace::Sum sum = sum_of(position, space);
  position.each_state([&](Place place, const Game& game, StateView state) {
    for (Move& move : position.moves(place)) visit(place, move, space.after(sum, *game.rules, state, move));
  });
}

}  // namespace

struct SumSearch::Search : HashSearch<SumSpace, WinFold> {
  using HashSearch<SumSpace, WinFold>::Search;
};

SumSearch::SumSearch(bool misere, Budget& budget)
    : space_(budget), search_(std::make_unique<Search>(space_, WinFold(misere, true), budget)) {}

SumSearch::~SumSearch() = default;

Winner SumSearch::winner(const Position& position) {
  return search_->evaluate(sum_of(position, space_)).winner();
}

void SumSearch::add_winning_moves(const Position& position, MoveTally& tally) {
  each_option(position, space_, [&](Place place, Move& move, SumSpace::SumView next) {
    tally.set_place(place);
    if (search_->evaluate(next).is_losing()) tally.add(std::move(move));
  });
}

void SumGraph::add(const Position& position) { explorer_.add(sum_of(position, space_)); }

Outcome SumGraph::outcome(const Position& position) {
  return outcomes_[explorer_.add(sum_of(position, space_))];
}

void SumGraph::decide(const Position& position, const Question& question, Verdict& verdict) {
  const Outcome own = outcome(position);
  verdict.winner = own.winner;
  MoveTally& drawing = verdict.drawing.emplace(question.max_moves, budget_);
  if (own.winner != Winner::draw && position.parts.size() == 1) verdict.length = own.length;
  std::optional<PlacedMove> fastest;
  const auto add_move = [&](Place place, Move& move, SumSpace::SumView next) {
    const Outcome after = outcomes_[explorer_.add(next)];
    if (after.winner == Winner::first) return;
    if (after.winner == Winner::second && after.length + 1 == own.length && !fastest) fastest = {place, move};
    MoveTally& tally = after.winner == Winner::second ? verdict.winning : drawing;
    tally.set_place(place);
    tally.add(std::move(move));
  };
  verdict.seek_moves([&] { each_option(position, space_, add_move); });
  if (fastest) verdict.winning.list_first(std::move(*fastest));
}

void solve_by_sum_search(const Position& position, const Question& question, Verdict& verdict,
                         Budget& budget) {
  SumSearch search(question.misere, budget);
  verdict.winner = at_place([] { return "this position has no formula, and its search is too large"; },
                            [&] { return search.winner(position); });
  if (verdict.winner == Winner::first && question.ask == Ask::everything)
    verdict.seek_moves([&] { search.add_winning_moves(position, verdict.winning); });
}

void solve_by_retrograde(const Position& position, const Question& question, Verdict& verdict,
                         Budget& budget) {
  SumGraph graph(budget);
  graph.add(position);
  graph.solve(question.misere);
  graph.decide(position, question, verdict);
}

}  // namespace nimber

#include "methods/sum_search.hpp"

#include "methods/techniques.hpp"
#include "search/search.hpp"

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

void solve_lone_graph(const Position& position, const Question& question, Verdict& verdict, Budget& budget) {
  const auto outcome = [&](StateView state) {
    return position.game({}).solved_graph->outcome(state, question.misere);
  };
  const Outcome own = outcome(position.state({}));
  verdict.winner = own.winner;
  MoveTally& drawing = verdict.drawing.emplace(question.max_moves, budget);
  if (verdict.winner != Winner::draw) verdict.length = own.length;
  if (!question.wants_moves() && question.max_moves == 0) return;
  verdict.seek_moves([&] {
    for (Move& move : position.moves({})) {
      const Winner next = outcome(move.after[0]).winner;
      if (next != Winner::first) (next == Winner::second ? verdict.winning : drawing).add(std::move(move));
    }
    add_lone_length(position, outcome, verdict);
  });
}

}  // namespace

struct SumSearch::Search : HashSearch<SumSpace, WinFold> {
  using HashSearch::HashSearch;
};

SumSearch::SumSearch(bool misere, Budget& budget)
    : space_(budget), search_(std::make_unique<Search>(space_, WinFold(misere, true), budget)) {}

SumSearch::~SumSearch() = default;

Winner SumSearch::winner(const Position& position) {
  return static_cast<Winner>(search_->evaluate(sum_of(position, space_)));
}

void SumSearch::add_winning_moves(const Position& position, bool wants_all, MoveTally& tally) {
  each_option(position, space_, [&](Place place, Move& move, SumSpace::SumView next) {
    if (!wants_all && tally.total() != 0) return;
    tally.set_place(place);
    if (static_cast<Winner>(search_->evaluate(next)) == Winner::second) tally.add(std::move(move));
  });
}

void add_length_of_sum(const Position& position, bool misere, Verdict& verdict, Budget& budget) {
  SumSpace space(budget);
  HashSearch<SumSpace, LengthFold> search(space, LengthFold(misere), budget);
  const Word own = search.evaluate(sum_of(position, space));
  verdict.length = LengthFold::moves_in(own);
  std::optional<PlacedMove> fastest;
  each_option(position, space, [&](Place place, Move& move, SumSpace::SumView next) {
    if (own > 0 && !fastest && search.evaluate(next) == -own - 1) fastest = {place, std::move(move)};
  });
  if (fastest) verdict.winning.list_first(std::move(*fastest));
}

void SumGraph::add(const Position& position) { explorer_.add(sum_of(position, space_)); }

Outcome SumGraph::outcome(const Position& position) {
  return outcomes_[explorer_.add(sum_of(position, space_))];
}

void SumGraph::decide(const Position& position, const Question& question, Verdict& verdict) {
  const Outcome own = outcome(position);
  verdict.winner = own.winner;
  MoveTally& drawing = verdict.drawing.emplace(question.max_moves, budget_);
  if (own.winner != Winner::draw && (position.parts.size() == 1 || question.wants_length))
    verdict.length = own.length;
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
  verdict.winner = at_place(too_large_to_search, [&] { return search.winner(position); });
  if (verdict.winner == Winner::first && question.wants_moves())
    verdict.seek_moves(
        [&] { search.add_winning_moves(position, question.ask == Ask::everything, verdict.winning); });
}

void solve_by_retrograde(const Position& position, const Question& question, Verdict& verdict,
                         Budget& budget) {
  if (position.is_lone() && !position.is_partizan() && !position.parts[0].game->traits().may_split)
    return solve_lone_graph(position, question, verdict, budget);
  SumGraph graph(budget);
  graph.add(position);
  graph.solve(question.misere);
  graph.decide(position, question, verdict);
}

}  // namespace nimber

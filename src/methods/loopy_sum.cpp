// Sums in which play can cycle, solved state by state through generalised Grundy values.
#include <map>

#include "methods/sum_search.hpp"
#include "methods/techniques.hpp"
#include "planner/tuning.hpp"

namespace nimber {
namespace {

/// The positions that one game's states can reach, with their values.
struct Analysis {
  /// Ranks choose among winning moves. In a small game they follow the order in which answers list moves,
  /// which only the general graph keeps.
  Analysis(const Game& game, StateView first, Budget& budget)
      : states(make_general_graph(*game.rules, budget)), values(&budget) {
    if (game.search && !budget.finishes_within(tuning::kSmallLoopyGame, [&] { states->add(first); }))
      states = game.graph();
  }

  std::unique_ptr<GameGraph> states;
  std::pmr::vector<LoopyValue> values;
};

/// A position of an Analysis whose value is infinite.
struct InfiniteState {
  const Analysis* analysis;
  StateId id;
  Place place;
};

class LoopySum {
 public:
  LoopySum(const Position& position, Budget& budget) : position_(position), budget_(budget) {
    position.each_state([&](Place /*place*/, const Game& game, StateView state) {
      if (game.can_cycle(state))
        analyses_.try_emplace(game.rules.get(), game, state, budget).first->second.states->add(state);
    });
    for (auto& [rules, analysis] : analyses_)
      analysis.values = solve_loopy_values(analysis.states->graph(), budget);
    position.each_state([&](Place place, const Game& game, StateView state) {
      if (!game.can_cycle(state)) {
        finite_xor_ ^= game.values->value(state);
        return;
      }
      Analysis& analysis = analyses_.at(game.rules.get());
      const StateId id = analysis.states->add(state);
      if (analysis.values[id].is_finite()) {
        finite_xor_ ^= analysis.values[id].value;
      } else {
        infinite_.push_back({&analysis, id, place});
      }
    });
  }

  void decide(Verdict& verdict) const {
    verdict.winner = winner(finite_xor_, infinite_);
    if (infinite_.empty()) verdict.value = finite_xor_;
  }

  void add_moves(const Question& question, Verdict& verdict) {
    MoveTally& drawing = verdict.drawing.emplace(question.max_moves, budget_);
    position_.each_state([&](Place place, const Game& game, StateView state) {
      verdict.winning.set_place(place);
      drawing.set_place(place);
      if (game.can_cycle(state)) {
        add_loopy_moves(place, verdict.winning, drawing);
      } else {
        add_plain_moves(place, verdict.winning, drawing);
      }
    });
    drawing.give_up_counting();
    if (lowest_rank_ && (rank_change_ < 0 || !first_plain_win_)) {
      verdict.winning.list_first(std::move(*lowest_rank_));
    } else if (first_plain_win_) {
      verdict.winning.list_first(std::move(*first_plain_win_));
    }
  }

  /// For a position of one state: its outcome with the length, and the move that wins fastest.
  void add_length(Verdict& verdict) {
    GameGraph& graph = *analyses_.at(position_.game({}).rules.get()).states;
    const auto outcomes = solve_outcomes(graph.graph(), false, budget_);
    add_lone_length(position_, [&](StateView state) { return outcomes[graph.add(state)]; }, verdict);
  }

 private:
  static Winner winner(const Integer& finite, std::span<const InfiniteState> infinite) {
    if (infinite.empty()) return first_if(finite != 0);
    const Analysis& analysis = *infinite[0].analysis;
    const auto balances = [&](StateId id) {
      return analysis.values[id].is_finite() && analysis.values[id].value == finite;
    };
    const bool can_balance = infinite.size() == 1 &&
                             std::ranges::any_of(analysis.states->graph().options[infinite[0].id], balances);
    return can_balance ? Winner::first : Winner::draw;
  }

  void add_loopy_moves(Place place, MoveTally& winning, MoveTally& drawing) {
    const Game& game = position_.game(place);
    Analysis& analysis = analyses_.at(game.rules.get());
    const LoopyValue before = analysis.values[analysis.states->add(position_.state(place))];
    const Integer others = before.is_finite() ? finite_xor_ ^ before.value : finite_xor_;
    // More than two infinite states decide nothing that two do not.
    std::vector<InfiniteState> infinite;
    for (std::size_t i = 0; i < infinite_.size() && infinite.size() < 2; ++i) {
      if (infinite_[i].place != place) infinite.push_back(infinite_[i]);
    }
    for (Move& move : position_.moves(place)) {
      const StateId id = analysis.states->add(move.after[0]);
      const LoopyValue after = analysis.values[id];
      if (!after.is_finite()) infinite.push_back({&analysis, id, place});
      const Winner next = winner(after.is_finite() ? others ^ after.value : others, infinite);
      if (!after.is_finite()) infinite.pop_back();
      if (next == Winner::draw) drawing.add(move);
      if (next != Winner::second) continue;
      const std::int64_t change = std::int64_t{after.rank} - before.rank;
      if (!lowest_rank_ || change < rank_change_) {
        lowest_rank_ = {place, move};
        rank_change_ = change;
      }
      winning.add(std::move(move));
    }
  }

  void add_plain_moves(Place place, MoveTally& winning, MoveTally& drawing) {
    const Game& game = position_.game(place);
    const StateView state = position_.state(place);
    const Integer others = finite_xor_ ^ game.values->value(state);
    if (infinite_.empty() && finite_xor_ != 0) {
      game.values->find_moves(state, others, winning);
      MoveTally first(1, budget_);
      first.set_place(place);
      if (!first_plain_win_) game.values->find_moves(state, others, first);
      if (!first.listed().empty()) first_plain_win_ = first.listed()[0];
    }
    if (infinite_.empty()) return;
    for (Move& move : position_.moves(place)) {
      if (!drawing.wants_more()) break;
      budget_.spend();
      if (winner(others ^ game.values->value_after(move), infinite_) == Winner::draw)
        drawing.add(std::move(move));
    }
  }

  const Position& position_;
  Budget& budget_;
  std::map<const Ruleset*, Analysis> analyses_;
  Integer finite_xor_;
  std::vector<InfiniteState> infinite_;

  // To make progress, the winner picks the move that lowers the rank most, or else one that cannot be undone.
  std::optional<PlacedMove> lowest_rank_;
  std::int64_t rank_change_ = 0;
  std::optional<PlacedMove> first_plain_win_;
};

}  // namespace

void solve_by_loopy_values(const Position& position, const Question& question, Verdict& verdict,
                           Budget& budget) {
  LoopySum sum(position, budget);
  sum.decide(verdict);
  if (!question.wants_moves()) return;
  if (position.parts.size() == 1 && !position.is_lone() && verdict.winner != Winner::draw) {
    // The length of play with several tokens needs all of their joint positions.
    SumGraph graph(budget);
    bool is_solved = false;
    limit_met_by([&] {
      if (!budget.finishes_within(tuning::kLengthOfLoopySum, [&] { graph.add(position); })) return;
      graph.solve(false);
      is_solved = true;
    });
    if (is_solved) return graph.decide(position, question, verdict);
  }
  verdict.seek_moves([&] {
    sum.add_moves(question, verdict);
    if (position.is_lone() && verdict.winner != Winner::draw) sum.add_length(verdict);
  });
}

}  // namespace nimber

// Sums in which play can cycle, solved state by state through generalised Grundy values.
#include <map>

#include "methods/sum_search.hpp"
#include "methods/techniques.hpp"
#include "planner/tuning.hpp"

namespace nimber {
namespace {

/// Ranks choose among winning moves. In a small game they follow the order in which answers list moves,
/// which only a new general graph keeps.
std::shared_ptr<SolvedGraph> graph_for_moves(const Game& game, StateView first, Budget& budget) {
  const auto make = [&game, first, &budget] {
    std::unique_ptr<GameGraph> states = make_general_graph(*game.rules, budget);
    const bool is_small =
        !game.search || budget.finishes_within(tuning::kSmallLoopyGame, [&] { states->add(first); });
    return is_small ? std::move(states) : game.graph();
  };
  return std::make_shared<SolvedGraph>(make, budget);
}

/// A state whose value is infinite.
struct InfiniteState {
  SolvedGraph* graph;
  StateId id;
  Place place;
};

class LoopySum {
 public:
  LoopySum(const Position& position, bool wants_moves, Budget& budget)
      : position_(position), budget_(budget) {
    std::vector<std::pair<Place, StateView>> loopy;
    position.each_state([&](Place place, const Game& game, StateView state) {
      // A graph that is begun knows more than a search for a cycle would find.
      const bool is_shared = !wants_moves && game.solved_graph->is_begun() && !game.traits().may_split;
      if (!is_shared && !game.can_cycle(state)) return void(finite_xor_ ^= game.values->value(state));
      std::shared_ptr<SolvedGraph>& graph = graphs_[game.rules.get()];
      if (!graph) graph = wants_moves ? graph_for_moves(game, state, budget) : game.solved_graph;
      graph->add(loopy.emplace_back(place, state).second);
    });
    for (const auto& [place, state] : loopy) {
      SolvedGraph& graph = graph_at(place);
      const StateId id = graph.add(state);
      if (const LoopyValue own = graph.value(id); own.is_finite()) {
        finite_xor_ ^= own.value;
      } else {
        infinite_.push_back({&graph, id, place});
      }
    }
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
    add_lone_length(position_, [&](StateView state) { return graph_at({}).outcome(state, false); }, verdict);
  }

 private:
  SolvedGraph& graph_at(Place place) { return *graphs_.at(position_.game(place).rules.get()); }

  static Winner winner(const Integer& finite, std::span<const InfiniteState> infinite) {
    if (infinite.empty()) return first_if(finite != 0);
    SolvedGraph& graph = *infinite[0].graph;
    const auto balances = [&](StateId id) {
      return graph.value(id).is_finite() && graph.value(id).value == finite;
    };
    const bool can_balance =
        infinite.size() == 1 && std::ranges::any_of(graph.options(infinite[0].id), balances);
    return can_balance ? Winner::first : Winner::draw;
  }

  void add_loopy_moves(Place place, MoveTally& winning, MoveTally& drawing) {
    SolvedGraph& graph = graph_at(place);
    const LoopyValue before = graph.value(graph.add(position_.state(place)));
    const Integer others = before.is_finite() ? finite_xor_ ^ before.value : finite_xor_;
    // More than two infinite states decide nothing that two do not.
    std::vector<InfiniteState> infinite;
    for (std::size_t i = 0; i < infinite_.size() && infinite.size() < 2; ++i) {
      if (infinite_[i].place != place) infinite.push_back(infinite_[i]);
    }
    for (Move& move : position_.moves(place)) {
      const StateId id = graph.add(move.after[0]);
      const LoopyValue after = graph.value(id);
      if (!after.is_finite()) infinite.push_back({&graph, id, place});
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
  std::map<const Ruleset*, std::shared_ptr<SolvedGraph>> graphs_;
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
  LoopySum sum(position, question.wants_moves(), budget);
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

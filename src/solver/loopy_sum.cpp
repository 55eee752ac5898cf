// Sums in which play can cycle, solved component by component through generalised Grundy values.
#include <map>

#include "solver/methods.hpp"

namespace nimber {
namespace {

/// The positions that one game's components can reach, with their values.
struct Analysis {
  Analysis(const Game& game, Budget& budget) : graph(game, budget), values(&budget) {}

  MoveGraph graph;
  std::pmr::vector<LoopyValue> values;
};

/// A position of an Analysis whose value is infinite.
struct Endless {
  const Analysis* analysis;
  StateId id;
  Place place;
};

class LoopySum {
 public:
  LoopySum(const Position& position, Budget& budget) : position_(position), budget_(budget) {
    position.each_component([&](Place /*place*/, Game& game, NumberSpan component) {
      if (game.can_cycle(component))
        analyses_.try_emplace(&game, game, budget).first->second.graph.add(component);
    });
    for (auto& [game, analysis] : analyses_) analysis.values = solve_loopy_values(analysis.graph, budget);
    position.each_component([&](Place place, Game& game, NumberSpan component) {
      if (!game.can_cycle(component)) {
        finite_ ^= game.value(component);
        return;
      }
      Analysis& analysis = analyses_.at(&game);
      const StateId id = analysis.graph.add(component);
      if (analysis.values[id].is_finite()) {
        finite_ ^= analysis.values[id].value;
      } else {
        endless_.push_back({&analysis, id, place});
      }
    });
  }

  Verdict solve(const Question& question) {
    Verdict verdict(question, budget_);
    verdict.method = Method::cycles;
    verdict.winner = winner(finite_, endless_);
    if (endless_.empty()) verdict.value = finite_;
    MoveTally& drawing = verdict.drawing.emplace(question.max_moves, budget_);
    position_.each_component([&](Place place, Game& game, NumberSpan component) {
      verdict.winning.set_place(place);
      drawing.set_place(place);
      if (game.can_cycle(component)) {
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
    return verdict;
  }

  /// For a position of one component: its outcome with the length, and the move that wins fastest.
  void add_length(Verdict& verdict) {
    const Place place{0, 0};
    Analysis& analysis = analyses_.at(&position_.game(place));
    const auto outcomes = solve_outcomes(analysis.graph, false, budget_);
    const Outcome outcome = outcomes[analysis.graph.add(position_.component(place))];
    verdict.length = outcome.length;
    for (Move& move : position_.game(place).moves(position_.component(place))) {
      const Outcome after = outcomes[analysis.graph.add(move.after)];
      if (after.winner != Winner::second || after.length + 1 != outcome.length) continue;
      return verdict.winning.list_first({place, std::move(move)});
    }
  }

 private:
  static Winner winner(const Integer& finite, std::span<const Endless> endless) {
    if (endless.empty()) return first_if(finite != 0);
    const Analysis& analysis = *endless[0].analysis;
    const auto balances = [&](StateId id) {
      return analysis.values[id].is_finite() && analysis.values[id].value == finite;
    };
    const bool can_balance =
        endless.size() == 1 && std::ranges::any_of(analysis.graph.options(endless[0].id), balances);
    return can_balance ? Winner::first : Winner::draw;
  }

  void add_loopy_moves(Place place, MoveTally& winning, MoveTally& drawing) {
    Game& game = position_.game(place);
    Analysis& analysis = analyses_.at(&game);
    const LoopyValue before = analysis.values[analysis.graph.add(position_.component(place))];
    const Integer others = before.is_finite() ? finite_ ^ before.value : finite_;
    // Two endless components are as good as any number of them.
    std::vector<Endless> endless;
    for (std::size_t i = 0; i < endless_.size() && endless.size() < 2; ++i) {
      if (endless_[i].place != place) endless.push_back(endless_[i]);
    }
    for (Move& move : game.moves(position_.component(place))) {
      const StateId id = analysis.graph.add(move.after);
      const LoopyValue after = analysis.values[id];
      if (!after.is_finite()) endless.push_back({&analysis, id, place});
      const Winner next = winner(after.is_finite() ? others ^ after.value : others, endless);
      if (!after.is_finite()) endless.pop_back();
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
    Game& game = position_.game(place);
    const NumberSpan component = position_.component(place);
    const Integer others = finite_ ^ game.value(component);
    if (endless_.empty() && finite_ != 0) {
      game.find_moves(component, others, winning);
      MoveTally first(1, budget_);
      first.set_place(place);
      if (!first_plain_win_) game.find_moves(component, others, first);
      if (!first.listed().empty()) first_plain_win_ = first.listed()[0];
    }
    if (endless_.empty()) return;
    for (Move& move : game.moves(component)) {
      if (!drawing.wants_more()) break;
      if (winner(others ^ game.value_after(move), endless_) == Winner::draw) drawing.add(std::move(move));
    }
  }

  const Position& position_;
  Budget& budget_;
  std::map<const Game*, Analysis> analyses_;
  Integer finite_;
  std::vector<Endless> endless_;

  // The winning move that makes progress: the one that lowers the ranks most, or else one that cannot be
  // undone.
  std::optional<PlacedMove> lowest_rank_;
  std::int64_t rank_change_ = 0;
  std::optional<PlacedMove> first_plain_win_;
};

}  // namespace

Verdict solve_by_loopy_values(const Position& position, const Question& question, Budget& budget) {
  constexpr std::uint64_t kStepsForLength = 3'000'000;
  LoopySum sum(position, budget);
  Verdict verdict = sum.solve(question);
  if (position.parts.size() > 1 || verdict.winner == Winner::draw || question.winner_only) return verdict;
  if (position.component_count() == 1) {
    sum.add_length(verdict);
    return verdict;
  }
  // The length of play with several tokens needs all of their joint positions.
  std::optional<Verdict> whole = solve_by_retrograde(position, question, kStepsForLength, budget);
  if (!whole) return verdict;
  whole->value = verdict.value;
  return std::move(*whole);
}

}  // namespace nimber

// The search's plain twin: the definitions, by recursion. It is for games that always end.
#pragma once

#include <map>
#include <set>

#include "search/searcher.hpp"

namespace nimber::testing {

class PlainSearch {
 public:
  PlainSearch(const Ruleset& rules, Goal goal) : rules_(rules), goal_(goal) {}

  Cell evaluate(StateView state) {
    if (const auto known = cells_.find(copy_of(state)); known != cells_.end()) return known->second;
    std::vector<Move> moves;
    for (Move& move : impartial_moves(rules_, state)) moves.push_back(std::move(move));
    const Cell cell = goal_.quantity == Quantity::value   ? Cell{Quantity::value, value_of(moves)}
                      : goal_.quantity == Quantity::score ? Cell{Quantity::score, score_of(moves)}
                                                          : Cell::of(first_if(mover_wins(state, moves)));
    return cells_.emplace(copy_of(state), cell).first->second;
  }

  /// It sees every move, so these are all that play can reach.
  [[nodiscard]] const std::map<State, Cell>& cells() const { return cells_; }

 private:
  std::int64_t value_of(const std::vector<Move>& moves) {
    std::set<std::int64_t> reached;
    for (const Move& move : moves) {
      std::int64_t sum = 0;
      for (const State& part : move.after) sum ^= evaluate(part).code;
      reached.insert(sum);
    }
    std::int64_t least = 0;
    while (reached.contains(least)) ++least;
    return least;
  }

  std::int64_t score_of(const std::vector<Move>& moves) {
    std::set<std::int64_t> leads;
    for (const Move& move : moves) leads.insert(move.gain - evaluate(move.after[0]).code);
    return leads.empty() ? 0 : *leads.rbegin();
  }

  bool mover_wins(StateView state, const std::vector<Move>& moves) {
    if (moves.empty()) return rules_.ends_in_win(state) != goal_.misere;
    return std::ranges::count_if(moves,
                                 [&](const Move& move) { return evaluate(move.after[0]).is_losing(); }) > 0;
  }

  const Ruleset& rules_;
  Goal goal_;
  std::map<State, Cell> cells_;
};

}  // namespace nimber::testing

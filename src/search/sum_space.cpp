#include "search/sum_space.hpp"

namespace nimber {

SumSpace::Sum SumSpace::empty(Side to_move, bool is_partizan) {
  return is_partizan ? Sum{to_move == Side::left ? kLeftMoves : kRightMoves} : Sum();
}

void SumSpace::add(const Ruleset& rules, const StateRange& states, Sum& sum) {
  pieces_.add(rules, states, sum);
  std::ranges::sort(sum);
}

SumSpace::Sum SumSpace::after(SumView sum, const Ruleset& rules, StateView state, const Move& move) {
  Sum before;
  add(rules, States{copy_of(state)}, before);
  Sum next;
  std::ranges::set_difference(sum, before, std::back_inserter(next));
  pass_turn(next);
  add(rules, move.after, next);
  return next;
}

SumSpace::Sum SumSpace::after(SumView sum, std::size_t moved, SumView option) {
  Sum next(sum.begin(), sum.end());
  next.erase(next.begin() + moved);
  pass_turn(next);
  next.insert(next.end(), option.begin(), option.end());
  std::ranges::sort(next);
  return next;
}

std::string SumSpace::describe(SumView sum) const {
  std::vector<std::string> states;
  for (const Number id : sum) {
    if (id >= 0) states.push_back(join(pieces_[id].second, ", "));
  }
  return fmt::to_string(fmt::join(states, " + "));
}

void SumSpace::pass_turn(Sum& sum) {
  if (!sum.empty() && sum[0] < 0) sum[0] = sum[0] == kLeftMoves ? kRightMoves : kLeftMoves;
}

}  // namespace nimber

#include "search/sum_space.hpp"

namespace nimber {
namespace {

bool is_over(const Ruleset& rules, StateView state) {
  const auto is_stuck = [&](Side side) { return rules.moves(state, side).next() == nullptr; };
  return is_stuck(Side::left) && (!rules.traits.is_partizan || is_stuck(Side::right)) &&
         !rules.ends_in_win(state);
}

}  // namespace

SumSpace::Sum SumSpace::empty(Side to_move, bool is_partizan) {
  return is_partizan ? Sum{to_move == Side::left ? kLeftMoves : kRightMoves} : Sum();
}

void SumSpace::add(const Ruleset& rules, const StateRange& states, Sum& sum) {
  for (std::size_t i = 0; i < states.size(); ++i) {
    States one{copy_of(states[i])};
    insert(rules, one, sum);
  }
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

void SumSpace::keep(std::size_t slot, std::vector<Sum> options) {
  options_memory_.add((options.capacity() + 1) * sizeof(Sum));
  if (slot >= options_.size()) options_.resize(slot + 1);
  kept_options_ += options.size();
  options_[slot] = std::move(options);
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
    if (id >= 0) states.push_back(join(member(id).second, ", "));
  }
  return fmt::to_string(fmt::join(states, " + "));
}

void SumSpace::pass_turn(Sum& sum) {
  if (!sum.empty() && sum[0] < 0) sum[0] = sum[0] == kLeftMoves ? kRightMoves : kLeftMoves;
}

void SumSpace::insert(const Ruleset& rules, States& states, Sum& sum) {
  rules.simplify(states);
  for (const State& state : states) {
    const Number id = id_of(rules, state);
    if (!is_over_[id]) sum.push_back(id);
  }
}

SumSpace::Number SumSpace::id_of(const Ruleset& rules, StateView state) {
  const auto game = std::ranges::find(games_, &rules) - games_.begin();
  if (game == std::ssize(games_)) games_.push_back(&rules);
  key_.assign(1, game);
  key_.insert(key_.end(), state.begin(), state.end());
  const StateId id = members_.id_of(key_);
  // An error may have come between a state's id and its flag.
  while (is_over_.size() <= id) {
    const auto [own_rules, own_state] = member(static_cast<Number>(is_over_.size()));
    is_over_.push_back(is_over(own_rules, own_state));
  }
  return static_cast<Number>(id);
}

std::pair<const Ruleset&, StateView> SumSpace::member(Number id) const {
  const NumberSpan key = members_[static_cast<StateId>(id)];
  return {*games_[saturated_size(key[0])], key.subspan(1)};
}

}  // namespace nimber

#include "search/sum_rules.hpp"

namespace nimber {

StateId SumRules::id_of(const Rules& rules, NumberSpan component) const {
  const auto game = std::ranges::find(games_, &rules) - games_.begin();
  if (game == std::ssize(games_)) games_.push_back(&rules);
  absl::InlinedVector<Integer, 4> key{game};
  key.insert(key.end(), component.begin(), component.end());
  const StateId id = components_.id_of(key);
  if (id == is_over_.size()) {
    is_over_.push_back(rules.moves(component).next() == nullptr && !rules.ends_in_win(component));
  }
  return id;
}

const Rules& SumRules::rules_of(const Integer& id) const {
  return *games_[saturated_size(components_[static_cast<StateId>(word(id))][0])];
}

NumberSpan SumRules::numbers_of(const Integer& id) const {
  return components_[static_cast<StateId>(word(id))].subspan(1);
}

void SumRules::add(const Rules& rules, NumberSpan numbers, Numbers& state) const {
  for (std::size_t i = 0; i < rules.component_count(numbers); ++i) {
    const StateId id = id_of(rules, rules.component(numbers, i));
    if (!is_over_[id]) state.emplace_back(id);
  }
  std::ranges::sort(state);
}

Numbers SumRules::after(NumberSpan state, const Rules& rules, NumberSpan component, const Move& move) const {
  Numbers next(state.begin(), state.end());
  next.erase(std::ranges::find(next, Integer(id_of(rules, component))));
  add(rules, move.after, next);
  return next;
}

Generator<Move> SumRules::moves(NumberSpan state) const {
  Numbers next;
  for (std::size_t i = 0; i < state.size(); ++i) {
    if (i > 0 && state[i] == state[i - 1]) continue;
    const Rules& rules = rules_of(state[i]);
    for (const Move& move : rules.moves(numbers_of(state[i]))) {
      next.assign(state.begin(), state.end());
      next.erase(next.begin() + static_cast<std::ptrdiff_t>(i));
      add(rules, move.after, next);
      co_yield Move(next);
    }
  }
}

bool SumRules::ends_in_win(NumberSpan state) const {
  return state.size() == 1 && rules_of(state[0]).ends_in_win(numbers_of(state[0]));
}

}  // namespace nimber

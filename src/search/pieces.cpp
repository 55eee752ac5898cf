#include "search/pieces.hpp"

namespace nimber {
namespace {

bool is_over(const Ruleset& rules, StateView state) {
  return !rules.can_move(state, Side::left) &&
         !(rules.traits.is_partizan && rules.can_move(state, Side::right)) && !rules.ends_in_win(state) &&
         !rules.ends_in_draw(state);
}

}  // namespace

void Pieces::add(const Ruleset& rules, States& states, PieceList& list) {
  rules.simplify(states);
  for (const State& state : states) {
    const PieceId id = id_of(rules, state);
    if (!is_over_[id]) list.push_back(id);
  }
}

void Pieces::add(const Ruleset& rules, const StateRange& states, PieceList& list) {
  for (std::size_t i = 0; i < states.size(); ++i) {
    States one{copy_of(states[i])};
    add(rules, one, list);
  }
}

void Pieces::keep(std::size_t slot, std::vector<PieceList> options) {
  options_memory_.add((options.capacity() + 1) * sizeof(PieceList));
  if (slot >= options_.size()) options_.resize(slot + 1);
  kept_options_ += options.size();
  options_[slot] = std::move(options);
}

PieceId Pieces::id_of(const Ruleset& rules, StateView state) {
  const auto game = std::ranges::find(games_, &rules) - games_.begin();
  if (game == std::ssize(games_)) games_.push_back(&rules);
  key_.assign(1, game);
  key_.insert(key_.end(), state.begin(), state.end());
  const StateId id = members_.id_of(key_);
  // An error may have come between a state's id and its flag.
  while (is_over_.size() <= id) {
    const auto [own_rules, own_state] = (*this)[static_cast<PieceId>(is_over_.size())];
    is_over_.push_back(is_over(own_rules, own_state));
  }
  return static_cast<PieceId>(id);
}

std::pair<const Ruleset&, StateView> Pieces::operator[](PieceId id) const {
  const NumberSpan key = members_[static_cast<StateId>(id)];
  return {*games_[saturated_size(key[0])], key.subspan(1)};
}

}  // namespace nimber

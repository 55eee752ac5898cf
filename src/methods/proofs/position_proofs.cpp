#include "methods/proofs/position_proofs.hpp"

#include "planner/tuning.hpp"

namespace nimber {

std::size_t bits_of_large_numbers(const Position& position) {
  std::size_t most = 0;
  position.each_state([&](Place /*place*/, const Game& game, StateView state) {
    if (!game.search) return;
    std::size_t bits = 0;
    for (const Integer& number : state)
      bits += bit_length(number) > tuning::kBitsOfSmallNumber ? bit_length(number) : 0;
    most = std::max(most, bits);
  });
  return most;
}

const std::vector<std::vector<automata::Prover*>>& PositionProofs::provers(bool makes_them) {
  const auto has_provers = [](const Part& part) { return part.game->provers != nullptr; };
  if (!makes_them && std::ranges::none_of(position_.parts, has_provers)) return provers_;
  while (provers_.size() < position_.parts.size()) {
    const auto& [game, states] = position_.parts[provers_.size()];
    provers_.push_back(is_searched_rule_file(*game) && !states.empty() ? provers_for(*game, states, budget_)
                                                                       : std::vector<automata::Prover*>());
  }
  return provers_;
}

void PositionProofs::prove(automata::Topic topic) {
  const Steps for_least = bits_of_large_numbers(position_) == 0 ? tuning::kLeastPositions : kNoEnd;
  for (const std::vector<automata::Prover*>& choices : provers(true)) {
    for (automata::Prover* prover : choices) {
      const bool is_proved = prover->prove(topic, for_least) != nullptr;
      prover->keep_only_proofs();
      if (is_proved) break;
    }
  }
}

std::optional<Position> PositionProofs::proved(automata::Topic topic) {
  std::optional<Position> proved;
  for (std::size_t i = 0; i < provers().size(); ++i) {
    const auto prover = std::ranges::find_if(provers_[i], [&](const auto* one) { return one->known(topic); });
    if (prover == provers_[i].end()) continue;
    if (!proved) proved = position_;
    proved->parts[i].game = cached_proved_game(*(*prover)->known(topic), *position_.parts[i].game, budget_);
  }
  return proved;
}

Steps PositionProofs::steps_spent(automata::Topic topic) {
  Steps most = 0;
  for (const std::vector<automata::Prover*>& choices : provers()) {
    for (automata::Prover* prover : choices)
      most = std::max(most, prover->known(topic) != nullptr ? 0 : prover->steps_spent(topic));
  }
  return most;
}

std::string PositionProofs::why_not(automata::Topic topic) {
  for (const std::vector<automata::Prover*>& choices : provers_) {
    if (!choices.empty() && choices.back()->known(topic) == nullptr) return choices.back()->why_not(topic);
  }
  return "";
}

}  // namespace nimber

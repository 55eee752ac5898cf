// The moves of a game in progress, even where only a proof can play it.
#include "play/match.hpp"

#include "methods/proofs/provers.hpp"
#include "planner/tuning.hpp"

namespace nimber {
namespace {

/// A rule file finds all of its moves before it gives the first.
bool lists_quickly(const Position& position, Place place, Budget& budget) try {
  bool is_listed = false;
  limit_met_by([&] {
    is_listed = budget.finishes_within(tuning::kFirstLegalMove, [&] { position.moves(place).next(); });
  });
  return is_listed;
} catch (const RuleError&) {
  // Automata may still play the game, since they do not overflow. After any other error none are found.
  return false;
}

}  // namespace

const Ruleset& rules_in_play(const Position& position, Place place, Budget& budget) {
  const Game& game = position.game(place);
  if (!is_searched_rule_file(game) || lists_quickly(position, place, budget)) return *game.rules;
  const StateView state = position.state(place);
  const StateList states = StateList::of_one(Numbers(state.begin(), state.end()));
  for (automata::Prover* prover : provers_for(game, states, budget)) {
    if (const Ruleset* rules =
            prover->layout.point_of(state) ? cached_automaton_rules(*prover, game) : nullptr)
      return *rules;
  }
  return *game.rules;
}

PlacedMoves first_moves(const Position& position, std::size_t most, Budget& budget) {
  MoveTally moves(most, budget);
  position.each_state([&](Place place, const Game& /*game*/, StateView /*state*/) {
    moves.set_place(place);
    for (Move& move : moves_in_play(position, place, budget)) {
      if (!moves.wants_more()) break;
      moves.list(std::move(move));
    }
  });
  return std::move(moves.listed());
}

}  // namespace nimber

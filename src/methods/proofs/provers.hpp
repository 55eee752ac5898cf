// The provers of a game, which last as long as it does.
#pragma once

#include "laws/proof/prover.hpp"

namespace nimber {

/// A prover, or else the reason why the rules allow none. Both are empty if the game has no rule file.
struct Provable {
  automata::Prover* prover = nullptr;
  std::string why_not{};
};

/// For all positions of the game.
Provable provable(const Game& game, Budget& budget);

/// For positions whose lists have these lengths.
Provable provable(const Game& game, const std::vector<automata::Layout::Lengths>& lengths, Budget& budget);

inline bool is_searched_rule_file(const Game& game) { return game.program && game.search; }

/// The provers to try for these states, in order: with the lengths of lists that the rules bound, then with
/// their present lengths, and then with any lengths up to those.
std::vector<automata::Prover*> provers_for(const Game& game, const StateList& states, Budget& budget);

/// The topic of a game's table: its values, or else who wins.
inline automata::Topic table_topic(const Game& game, bool misere) {
  return {misere || game.traits().quantity != Quantity::value ? Quantity::winner : Quantity::value, misere};
}

/// A copy of the game that answers from the proof and never searches. It knows the values, or else only the
/// winner of a single state.
GamePointer proved_game(const Game& game, const automata::Proof& proof, Budget& budget);
/// `proved_game`, cached with the game. The proof must come from one of the game's own provers.
GamePointer cached_proved_game(const automata::Proof& proof, const Game& game, Budget& budget);

/// The game's moves as the automata of its own prover, or null if those are out of reach.
const Ruleset* cached_automaton_rules(automata::Prover& prover, const Game& game);

}  // namespace nimber

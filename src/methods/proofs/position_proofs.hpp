// The proofs that could answer a position whose parts are rule files.
#pragma once

#include "methods/proofs/provers.hpp"
#include "positions/position.hpp"

namespace nimber {

/// The most in one state of a rule file. It hints at how many positions a search may have to see.
std::size_t bits_of_large_numbers(const Position& position);

/// Proofs stay with each game, for any later request.
class PositionProofs {
 public:
  PositionProofs(const Position& position, Budget& budget) : position_(position), budget_(budget) {}

  /// Goes on until each part is proved or cannot be.
  void prove(automata::Topic topic);

  /// The position with each law that is known as its game's theory. Empty if there is none.
  std::optional<Position> proved(automata::Topic topic);

  /// The most steps that any unfinished proof has taken, with those of earlier requests.
  Steps steps_spent(automata::Topic topic);
  /// Why there is no proof. Empty if no part is a rule file that automata can read.
  std::string why_not(automata::Topic topic);

 private:
  /// The provers of each part. Making them takes work, so it waits for `makes_them` or until a game has some.
  const std::vector<std::vector<automata::Prover*>>& provers(bool makes_them = false);

  const Position& position_;
  Budget& budget_;
  std::vector<std::vector<automata::Prover*>> provers_;
};

}  // namespace nimber

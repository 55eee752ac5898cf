// A game whose theory is a law that automata have proved.
#pragma once

#include "laws/proof/prover.hpp"

namespace nimber {

/// It has the values, or else the winner of a lone state. It no longer searches.
GamePointer proved_game(const Game& game, const automata::Proof& proof, Budget& budget);

}  // namespace nimber

// The search for a law: ever larger censuses, and a test of each guess that they suggest.
#pragma once

#include "laws/proof/prover.hpp"

namespace nimber::automata {

/// Play must be known to end. The function that this gives throws Unprovable if no guess is left. If its
/// steps run out, the next call goes on from the census or the guess that it was at.
std::function<Proof()> hunt_for_law(Prover& prover, Topic topic);

}  // namespace nimber::automata

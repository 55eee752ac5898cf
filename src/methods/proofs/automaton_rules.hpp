// A rule file's moves from its automata, which have them at any size.
#pragma once

#include "laws/proof/prover.hpp"

namespace nimber {

Move move_to_point(StateView state, NumberSpan point, const automata::Layout& layout);

/// Only for states in the prover's layout. It finds moves as they are asked for, small ones first.
RulesPointer automaton_rules(automata::Prover& prover);

}  // namespace nimber

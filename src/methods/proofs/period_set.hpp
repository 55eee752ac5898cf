// The period of a game on one heap, as an automaton in base 2.
#pragma once

#include "laws/automata/arithmetic.hpp"
#include "laws/law.hpp"

namespace nimber {

/// Throws LimitError if the period is too long.
automata::Automaton period_set(const Law& periodic, const Vocabulary& names, automata::Arithmetic& binary);

}  // namespace nimber

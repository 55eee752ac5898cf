// The automata of the claims that have no parts.
#pragma once

#include "laws/automata/arithmetic.hpp"

namespace nimber::automata {

/// Throws Unprovable.
Automaton atom_automaton(const Claim& atom, Arithmetic& arithmetic);

/// Whether the numeration has the digits and the square roots that the claim speaks of.
bool suits(Numeration numeration, const Claim& claim);

/// The numerations that suit the claim, the likeliest first. Throws Unprovable if none does.
std::vector<Numeration> numerations_for(const Claim& claim);

}  // namespace nimber::automata

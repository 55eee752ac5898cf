// Guesses at a law, from a census. Nothing here needs to be right: a proof will tell.
#pragma once

#include "heaps/period.hpp"
#include "laws/proof/census.hpp"

namespace nimber::automata {

/// A period along each axis, if the census shows each at least twice. A whole axis is all preperiod.
std::optional<std::vector<Period>> periods_of(const Census& census, Budget& budget);

/// The law that repeats with these periods. `cell_at` is asked up to the end of each axis's first period.
Automaton periodic_set(Topic topic, std::span<const Period> periods,
                       absl::FunctionRef<Word(WordSpan)> cell_at, Arithmetic& arithmetic);
Automaton periodic_set(const Census& census, std::span<const Period> periods, Arithmetic& arithmetic);

/// Learns a small automaton from the members that have up to `length` digits. Empty if they are too few to
/// show one. `members` has the numbers of one member after another.
std::optional<Automaton> learnt_set(WordSpan members, const Tracks& tracks, std::size_t length,
                                    Arithmetic& arithmetic);

/// Whether the set seems to be just these members, as far as the census goes.
bool fits(const Automaton& set, const Census& census, WordSpan members, Arithmetic& arithmetic);

}  // namespace nimber::automata

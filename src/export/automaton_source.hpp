// A law that is an automaton, as a C++ function.
#pragma once

#include "export/node_facts.hpp"
#include "export/source_text.hpp"
#include "laws/law.hpp"

namespace nimber::cpp {

/// Writes a function of the coordinates, which are at most `largest`. It returns the value, or whether the
/// mover loses. Also gives the bounds of that result.
std::pair<Block, Bounds> automaton_function(const DigitSet& law, const std::string& name, std::size_t axes,
                                            const Integer& largest, Width& width, Budget& budget);

}  // namespace nimber::cpp

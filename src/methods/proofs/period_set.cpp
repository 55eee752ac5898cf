#include "methods/proofs/period_set.hpp"

#include "laws/formula_parts.hpp"
#include "laws/proof/guess.hpp"

namespace nimber {

automata::Automaton period_set(const Law& periodic, const Vocabulary& names, automata::Arithmetic& binary) {
  const auto cell_at = [&](WordSpan heap) {
    return cell_code(periodic.formula.at(names.coordinates, Numbers{heap[0]}).value());
  };
  return automata::periodic_set({periodic.subject}, {&periodic.period.value(), 1}, cell_at, binary);
}

}  // namespace nimber

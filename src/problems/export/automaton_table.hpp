// A law that is an automaton, as the numbers that a solution needs to run it.
#pragma once

#include "laws/law.hpp"

namespace nimber::source {

/// The automaton also reads a value's digits, so a solution tries them all and keeps the accepted path.
struct AutomatonTable {
  AutomatonTable(const DigitSet& law, std::size_t axes, Budget& budget);

  /// The pattern with its fields filled in: arrows, accepting, second, next_place, lead, radix, found and
  /// none. The other patterns say how the language writes an arrow, and the last two places.
  [[nodiscard]] std::string filled(std::string_view pattern, std::string_view arrow, std::string_view last,
                                   std::string_view before_last) const;

  automata::Numeration numeration;
  /// It gives a value, and else whether the mover loses.
  bool is_value;
  /// How many more digits a value may have than the coordinates.
  std::size_t lead = 0;
  int radix;
  /// A state, a column of the coordinates' digits, the value's digit, and the next state.
  std::vector<std::array<Word, 4>> arrows;
  Words accepting;
};

}  // namespace nimber::source

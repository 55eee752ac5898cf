// All the states of a game on lists, up to a size.
#pragma once

#include <absl/functional/function_ref.h>

#include "model/notation.hpp"

namespace nimber {

struct FieldRange {
  // The bounds on numbers, and on the items of lists.
  Word least;
  Word most;
  /// The bound on the length of a list or a string, and on each side of a grid.
  std::size_t longest;
};

/// The game's alphabet. Rules that name no character can only compare them, so any two letters will do.
inline Words letters_of(const Vocabulary& vocabulary) {
  return vocabulary.alphabet.empty() ? Words{'a', 'b'} : vocabulary.alphabet;
}

/// Visits shorter lists first, and lists of one length in ascending order. The last field varies fastest.
void each_state_in(const FieldRange& range, const Vocabulary& vocabulary,
                   absl::FunctionRef<void(StateView)> visit);

}  // namespace nimber

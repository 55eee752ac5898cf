// All the states of a game on lists, up to a size.
#pragma once

#include <absl/functional/function_ref.h>

#include "model/notation.hpp"

namespace nimber {

struct FieldRange {
  // Of numbers, and of the items of lists.
  Word least;
  Word most;
  /// Of a list or a string, and of each side of a grid.
  std::size_t longest;
};

/// Rules that name no character can only compare them, so any two will do.
inline Words letters_of(const Vocabulary& vocabulary) {
  return vocabulary.alphabet.empty() ? Words{'a', 'b'} : vocabulary.alphabet;
}

/// Shorter ones first, and those of one length in ascending order. The last field runs fastest.
void each_state_in(const FieldRange& range, const Vocabulary& vocabulary,
                   absl::FunctionRef<void(StateView)> visit);

}  // namespace nimber

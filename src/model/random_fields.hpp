// Random lists and states, with more structure than chance would give them: games turn on repeats, runs and
// order.
#pragma once

#include "core/dice.hpp"
#include "model/notation.hpp"

namespace nimber {

/// How large a position is, or may be.
struct Extent {
  [[nodiscard]] bool covers(Extent other) const { return length >= other.length && item >= other.item; }
  void include(Extent other) {
    length = std::max(length, other.length);
    item = std::max(item, other.item);
  }

  Word length = 0;
  Word item = 0;
  /// Nearly all items are the least, so that a long list is still a small game.
  bool is_sparse = false;
};

Words random_items(std::size_t count, Word least, Word most, bool is_sparse, Dice& dice);

/// Its lists have at least half of the length, unless they are sets. The rules may forbid it.
Words random_state(const Vocabulary& vocabulary, Extent extent, Dice& dice);

Extent extent_of(WordSpan state, std::span<const FieldKind> kinds);

}  // namespace nimber

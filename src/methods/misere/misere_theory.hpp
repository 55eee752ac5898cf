// A way to decide misere sums of impartial games without a search through the sum.
#pragma once

#include "positions/position.hpp"
#include "values/misere/genus.hpp"

namespace nimber {

class MisereTheory {
 public:
  virtual ~MisereTheory() = default;

  /// Throws LimitError if the theory cannot decide the position. After it, the other functions are cheap.
  virtual Winner winner(const Position& position) = 0;
  virtual void add_moves(const Position& position, MoveTally& tally) = 0;
  virtual void explain(const Position& position, Explanation& out) = 0;
  virtual Genus genus(const Position& position) = 0;
};

std::unique_ptr<MisereTheory> make_tame_sums(Budget& budget);
std::unique_ptr<MisereTheory> make_quotient_sums(Budget& budget);

/// The quotient of the heap game that all parts belong to; null if there is no such game.
HeapQuotient* shared_heap_quotient(const Position& position);

}  // namespace nimber

// A way to decide misere sums of impartial games without a search through the sum.
#pragma once

#include "positions/position.hpp"
#include "values/misere/genus.hpp"

namespace nimber {

class MisereTheory {
 public:
  virtual ~MisereTheory() = default;

  /// Throws LimitError if the position is beyond it. It keeps what it finds, and the others then take little
  /// work.
  virtual Winner winner(const Position& position) = 0;
  virtual void add_moves(const Position& position, MoveTally& tally) = 0;
  virtual void explain(const Position& position, Explanation& out) = 0;
  virtual Genus genus(const Position& position) = 0;
};

std::unique_ptr<MisereTheory> make_tame_sums(Budget& budget);
std::unique_ptr<MisereTheory> make_quotient_sums(Budget& budget);

/// The quotient of the game that all parts are heaps of; null if there is none such.
HeapQuotient* shared_heap_quotient(const Position& position);

}  // namespace nimber

// Who wins a partizan sum whose canonical form is not wanted, or is too large. The search stops at the first
// winning move. A small piece is replaced by its form, and a sum of nothing but forms is mostly decided by
// its mean and temperature, or by one comparison.
#pragma once

#include <memory>

#include "methods/partizan/piece_forms.hpp"

namespace nimber {

class CutoffSearch {
 public:
  /// Its terms are pieces and forms, in no order.
  using Sum = PieceList;

  explicit CutoffSearch(PieceForms& values);
  ~CutoffSearch();

  void add(const GamePointer& game, StateView state, Sum& sum);

  /// Throws CycleError if it meets a position again.
  bool wins_first(Side side, PieceView sum);

 private:
  class Space;
  struct Search;

  std::unique_ptr<Space> space_;
  std::unique_ptr<Search> search_;
};

}  // namespace nimber

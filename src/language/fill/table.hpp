// Solves all positions in a box, one after another, with no stack.
//
// Nothing here trusts the Layout. A cell with a move to a later cell, out of the box, or with a fault in its
// rules gets no result, and neither does any cell that leads to it. Play may never come there. If it does,
// the depth-first search takes over, and reports any fault or cycle.
#pragma once

#include "language/fill/chunk.hpp"
#include "search/searcher.hpp"

namespace nimber::fill {

class Table {
 public:
  /// Null if it would not fit in memory. The plan must outlive it.
  static std::unique_ptr<Table> make(Goal goal, const Plan& plan, const Layout& layout, Budget& budget);
  /// The steps that a whole table would take, going by a few of its cells.
  static Steps cost(const Plan& plan, const Layout& layout, Budget& budget);

  virtual ~Table() = default;

  /// Fills in the cells up to this id, and perhaps more. False if they are too costly.
  virtual bool fill_to(Word id) = 0;
  /// Empty unless the cell has been filled in, and has a result.
  [[nodiscard]] virtual std::optional<Word> code_at(Word id) const = 0;
  [[nodiscard]] virtual Word cells_filled() const = 0;
};

}  // namespace nimber::fill

// Cram and Node Kayles on bitboards, for the search of parts.
#pragma once

#include <memory>

#include "games/boards/cell_board.hpp"
#include "search/parts/part_space.hpp"

namespace nimber {

struct PlayConvention {
  /// Misere play has no sums, so a part is then the whole board. Its value is 0 just where the mover loses.
  bool misere;
  /// The value of a strip of each length, in normal play.
  std::span<const unsigned> strip_values;
};

/// A space is made for one piece, and also serves any other that fits in the same bits.
class CellSpace : public PartSpace {
 public:
  explicit CellSpace(std::size_t words) : PartSpace(std::max<std::size_t>(words, 2), true) {}

  [[nodiscard]] virtual bool holds(const CellBoard& board, const Cells& cells) const = 0;
  /// Adds the parts that these cells make.
  virtual void add_cells(const CellBoard& board, const Cells& cells, OptionList& options) const = 0;
};

using CellSpaceMaker = std::unique_ptr<CellSpace>(const CellBoard& board, const Cells& cells,
                                                  PlayConvention convention, Budget& budget);

// The cells, or on a grid their box, must be no more than kMostBits.
CellSpaceMaker make_cram_space, make_kayles_grid_space, make_kayles_graph_space;

}  // namespace nimber

// Who wins a board of Domineering, by a search on bitboards that ends where counting moves decides.
#pragma once

#include <memory>

#include "values/partizan/forms.hpp"

namespace nimber {

class DomineeringSearch {
 public:
  virtual ~DomineeringSearch() = default;

  [[nodiscard]] virtual bool holds(std::size_t columns, std::size_t rows) const = 0;

  /// Whether `side`, moving first, wins `beside` plus the board with these free (row, column) cells.
  virtual bool wins_first(Side side, std::span<const std::array<std::size_t, 2>> cells, Form beside) = 0;
};

/// Null if the board is too large.
std::unique_ptr<DomineeringSearch> make_domineering_search(std::size_t columns, std::size_t rows,
                                                           Forms& forms);

}  // namespace nimber

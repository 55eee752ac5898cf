// Who wins a board of Domineering, by a search on bitboards that ends where counting moves decides.
#pragma once

#include <memory>

#include "values/partizan/forms.hpp"

namespace nimber {

class DomineeringSearch {
 public:
  virtual ~DomineeringSearch() = default;

  [[nodiscard]] virtual bool holds(std::size_t columns, std::size_t rows) const = 0;

  /// For the sum of a game and the board that has these rows and columns free.
  virtual bool wins_first(Side side, std::span<const std::array<std::size_t, 2>> cells, Form beside) = 0;
};

/// Null if the board is too large.
std::unique_ptr<DomineeringSearch> make_domineering_search(std::size_t columns, std::size_t rows,
                                                           Forms& forms);

}  // namespace nimber

#include "games/coins/coins.hpp"

namespace nimber {

State in_just_one(NumberSpan a, NumberSpan b) {
  State rest;
  std::ranges::set_symmetric_difference(a, b, std::back_inserter(rest));
  return rest;
}

void expect_new_head(const Integer& place, const Integer& before) {
  if (place == 0) throw InputError(tr("the places of coins count from 1, so no head is at 0"));
  if (place <= before) refuse_second_head(show(place));
}

void refuse_second_head(std::string_view place) {
  throw InputError(tr("the head at {} is named twice; the numbers are the places of the heads", place));
}

Board row_of_coins(const Integer& last, absl::FunctionRef<bool(const Integer&)> is_head) {
  Board drawn;
  drawn.add({.pieces = Grid::Pieces::coins, .is_strip = true}, 1, saturated_size(last),
            [&](std::size_t /*row*/, std::size_t column) { return is_head(column + 1) ? "H" : "t"; });
  return drawn;
}

}  // namespace nimber

// What the coin-turning games share. A move turns coins over, the last of them from heads to tails. Two heads
// in one place would cancel, so each head is a game of its own, and the value is the xor of theirs.
#pragma once

#include "games/game.hpp"

namespace nimber {

inline constexpr Wording kTurnCoin{translatable("turn coin {}")};

/// Both lists must be ascending.
inline State symmetric_difference(NumberSpan a, NumberSpan b) {
  State rest;
  std::ranges::set_symmetric_difference(a, b, std::back_inserter(rest));
  return rest;
}

[[noreturn]] inline void refuse_second_head(std::string_view place) {
  throw InputError(tr("the head at {} is named twice; the numbers are the places of the heads", place));
}

/// Checks heads in ascending order. `before` is the place of the previous head, or 0 for the first.
inline void expect_new_head(const Integer& place, const Integer& before) {
  if (place == 0) throw InputError(tr("the places of coins count from 1, so no head is at 0"));
  if (place <= before) refuse_second_head(show(place));
}

/// Draws the coins from 1 to `last`.
inline Board row_of_coins(const Integer& last, absl::FunctionRef<bool(const Integer& place)> is_head) {
  Board drawn;
  drawn.add({.pieces = Grid::Pieces::coins, .is_strip = true}, 1, saturated_size(last),
            [&](std::size_t /*row*/, std::size_t column) { return is_head(column + 1) ? "H" : "t"; });
  return drawn;
}

/// The numbers that a xor with `mask` makes smaller: those that have its highest bit.
class LoweredByXor {
 public:
  explicit LoweredByXor(const Integer& mask) : bit_(power(2, bit_length(mask) - 1)) {}

  [[nodiscard]] Integer count_below(const Integer& end) const {
    return end / (2 * bit_) * bit_ + std::max<Integer>(end % (2 * bit_) - bit_, 0);
  }
  [[nodiscard]] Integer first_from(const Integer& number) const {
    return (number & bit_) != 0 ? number : number - number % bit_ + bit_;
  }

 private:
  Integer bit_;
};

constexpr std::string_view kHeadsAddUp =
    translatable("Each head is a game of its own, so the value is the xor of theirs.");

}  // namespace nimber

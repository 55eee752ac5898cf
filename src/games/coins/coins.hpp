// What the coin-turning games share. A move turns coins over, the last of them from heads to tails. Two heads
// in one place would cancel, so each head is a game of its own, and the value is the xor of theirs.
#pragma once

#include "games/game.hpp"

namespace nimber {

inline constexpr Wording kTurnCoin{translatable("turn coin {}")};

/// The numbers that are in just one of two ascending lists.
State in_just_one(NumberSpan a, NumberSpan b);

/// For heads in ascending order. Throws InputError unless the place lies after the one before, which is 0 at
/// first.
void expect_new_head(const Integer& place, const Integer& before);

/// Throws InputError.
[[noreturn]] void refuse_second_head(std::string_view place);

/// A row of coins from 1 to `last`.
Board row_of_coins(const Integer& last, absl::FunctionRef<bool(const Integer& place)> is_head);

/// The numbers that have the highest bit of `mask`. They are those that its xor makes smaller.
class Lowered {
 public:
  explicit Lowered(const Integer& mask) : bit_(power(2, bit_length(mask) - 1)) {}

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

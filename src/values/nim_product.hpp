// The nim product, which with xor makes the natural numbers a field (Conway, On Numbers and Games, ch. 6).
#pragma once

#include <array>

#include "nimber/integer.hpp"

namespace nimber {

Integer nim_product(const Integer& a, const Integer& b);

/// The number must not be 0.
Integer nim_inverse(const Integer& number);

/// Two numbers a and b with this nim product, such that x xor a < x and y xor b < y. They are sure to exist
/// if the highest bit of `product` is set in the nim product of x and y, which the caller must ensure.
std::array<Integer, 2> lowering_factors(const Integer& x, const Integer& y, const Integer& product);

}  // namespace nimber

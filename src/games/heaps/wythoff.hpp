// Wythoff's game, and Fraenkel's form of it in which the two takes may differ by less than R.
// The losing pairs are (floor(k * alpha), floor(k * alpha) + R * k), where alpha is the positive root
// of x^2 + (R - 2) x - R: for R = 1, the golden ratio. (Fraenkel, "How to beat your Wythoff games'
// opponent on three fronts", 1982.)
#pragma once

#include <array>
#include <vector>

#include "core/integer_math.hpp"

namespace nimber {

using HeapPair = std::array<Integer, 2>;

/// Whether a <= k * alpha < a + 1, where d = R * k: the root's polynomial changes sign between the two.
template <typename Number>
bool is_floor_of_multiple(const Number& a, const Number& k, const Number& d) {
  const Number at_a = a * (a + d - 2 * k) - d * k;
  // The polynomial rises there, so this is the same test without a branch.
  return (at_a <= 0) == (at_a + 2 * (a - k) + d + 1 > 0);
}

/// For heaps below 2^62.
inline bool wythoff_mover_loses(std::int64_t a, std::int64_t b) {
  const std::int64_t smaller = std::min(a, b);
  const std::int64_t k = a + b - 2 * smaller;
  if (smaller + k < 1 << 30) return is_floor_of_multiple(smaller, k, k);
  return is_floor_of_multiple<__int128_t>(smaller, k, k);
}

inline bool wythoff_mover_loses(const Integer& a, const Integer& b) {
  if (is_word(a) && is_word(b)) return wythoff_mover_loses(word(a), word(b));
  const Integer k = magnitude(a - b);
  return is_floor_of_multiple(std::min(a, b), k, k);
}

/// The pairs that the winning moves leave: by the first heap alone, the second alone, then both.
std::vector<HeapPair> wythoff_winning_pairs(const Integer& a, const Integer& b);

}  // namespace nimber

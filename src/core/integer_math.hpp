// What the library needs of Integer beyond its public operators.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "nimber/integer.hpp"

namespace nimber {

using Numbers = std::vector<Integer>;
using NumberSpan = std::span<const Integer>;
using WordSpan = std::span<const std::int64_t>;

/// Sorts a list, and keeps one of each item.
void sort_unique(auto& items) {
  std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
}

struct IntegerAccess {
  static bool is_word(const Integer& number) { return number.is_word(); }
  static std::int64_t bits(const Integer& number) { return number.bits_; }
  static Integer from_bits(std::int64_t bits) { return Integer::from_bits(bits); }
};

/// Whether the number lies in [-2^62, 2^62), where arithmetic needs no GMP.
inline bool is_word(const Integer& number) { return IntegerAccess::is_word(number); }

/// The value of a number that is known to be a word.
inline std::int64_t word(const Integer& number) { return IntegerAccess::bits(number) >> 1; }

/// A non-negative number as a count, or SIZE_MAX if it is too large to count up to.
inline std::size_t saturated_size(const Integer& number) {
  return is_word(number) ? static_cast<std::size_t>(word(number)) : SIZE_MAX;
}

inline Integer magnitude(const Integer& number) { return number < 0 ? -number : number; }
inline Integer ceil_divide(const Integer& a, const Integer& b) { return (a + b - 1) / b; }
inline bool is_odd(const Integer& number) { return (number & 1) == 1; }

inline Integer xor_of(NumberSpan numbers) {
  Integer total;
  for (const Integer& number : numbers) total ^= number;
  return total;
}

// These take non-negative numbers.
inline Integer common_divisor(Integer a, Integer b) {
  while (b != 0) a = std::exchange(b, a % b);
  return a;
}
Integer isqrt(const Integer& number);
Integer power(const Integer& base, std::size_t exponent);
std::size_t bit_length(const Integer& number);
bool test_bit(const Integer& number, std::size_t bit);
std::size_t count_bits(const Integer& number);
Integer with_bits(const std::vector<bool>& bits);
Integer binomial(std::size_t n, std::size_t k);
Integer from_digits(std::string_view digits, int base);
std::string to_digits(const Integer& number, int base);

/// The number of decimal digits, or one more.
std::size_t digit_count_bound(const Integer& number);

/// Memory that the number holds besides its own word: a measure of the work on it, too.
inline std::size_t boxed_bytes(const Integer& number) {
  return is_word(number) ? 0 : 64 + digit_count_bound(number) / 2;
}

std::uint64_t boxed_hash(const Integer& number);

template <typename Hash>
Hash AbslHashValue(Hash state, const Integer& number) {
  return Hash::combine(std::move(state),
                       is_word(number) ? static_cast<std::uint64_t>(word(number)) : boxed_hash(number));
}

}  // namespace nimber

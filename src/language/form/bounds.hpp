// How large a value can be.
#pragma once

#include <algorithm>

#include "core/integer_math.hpp"

namespace nimber {

/// An interval that holds all the numbers in a value.
struct Bounds {
  /// No longer list or loop would fit in memory or time.
  static constexpr std::int64_t kLongest = std::int64_t{1} << 40;

  [[nodiscard]] Integer size() const { return std::max(magnitude(low), magnitude(high)); }
  [[nodiscard]] Bounds with(const Bounds& other) const {
    return {std::min(low, other.low), std::max(high, other.high), std::max(length, other.length)};
  }
  [[nodiscard]] Bounds times(const Bounds& other) const {
    const auto [least, most] =
        std::minmax({low * other.low, low * other.high, high * other.low, high * other.high});
    return {least, most};
  }
  bool operator==(const Bounds&) const = default;

  Integer low = 0;
  Integer high = 0;
  /// Of the longest list or range in it.
  Integer length = 0;
};

/// Past 128 bits, any larger number will do.
inline Integer large_power(const Integer& base, const Integer& exponent) {
  return power(base, std::min<std::size_t>(saturated_size(std::max<Integer>(exponent, 0)), 128));
}

}  // namespace nimber

// The numbers among short games: fractions whose denominator is a power of two.
#pragma once

#include <optional>
#include <string>

#include "core/integer_math.hpp"

namespace nimber {

class Dyadic {
 public:
  Dyadic() = default;
  /// numerator / 2^exponent
  Dyadic(Integer numerator, std::size_t exponent = 0);

  /// In lowest terms.
  [[nodiscard]] const Integer& numerator() const { return numerator_; }
  [[nodiscard]] std::size_t exponent() const { return exponent_; }

  [[nodiscard]] Integer floor() const;
  [[nodiscard]] Dyadic halved(std::size_t times = 1) const { return {numerator_, exponent_ + times}; }
  [[nodiscard]] std::string text() const;

  friend Dyadic operator+(const Dyadic& a, const Dyadic& b);
  friend Dyadic operator-(const Dyadic& a) { return {-a.numerator_, a.exponent_}; }
  friend Dyadic operator-(const Dyadic& a, const Dyadic& b) { return a + -b; }
  friend bool operator==(const Dyadic&, const Dyadic&) = default;
  friend std::strong_ordering operator<=>(const Dyadic& a, const Dyadic& b);

  /// The numerator for a denominator of 2^exponent, which must be at least the number's own denominator.
  [[nodiscard]] Integer over(std::size_t exponent) const;

 private:
  Integer numerator_;
  std::size_t exponent_ = 0;
};

/// One end of a range of numbers.
struct Bound {
  Dyadic number;
  bool is_included;
};

/// The range's integer nearest to 0, or else its number with the least denominator. Empty if the range is.
std::optional<Dyadic> simplest_between(const std::optional<Bound>& low, const std::optional<Bound>& high);

}  // namespace nimber

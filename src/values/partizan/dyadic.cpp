#include "values/partizan/dyadic.hpp"

#include <bit>

namespace nimber {
namespace {

Integer two_to(std::size_t exponent) {
  return exponent < 62 ? Integer(std::int64_t{1} << exponent) : power(2, exponent);
}

std::size_t trailing_zeros(const Integer& number) {
  if (is_word(number)) return std::countr_zero(static_cast<std::uint64_t>(word(number)));
  const Integer size = magnitude(number);
  return bit_length(size ^ (size - 1)) - 1;
}

bool is_below(const Dyadic& number, const std::optional<Bound>& high) {
  return !high || number < high->number || (high->is_included && number == high->number);
}

std::optional<Bound> mirrored(const std::optional<Bound>& bound) {
  return bound ? std::optional(Bound{-bound->number, bound->is_included}) : std::nullopt;
}

/// The least multiple of 2^-exponent that the bound allows.
Dyadic first_from(const Bound& low, std::size_t exponent) {
  const std::size_t own = low.number.exponent();
  if (own > exponent) return {low.number.numerator() / two_to(own - exponent) + 1, exponent};
  return {low.number.over(exponent) + (low.is_included ? 0 : 1), exponent};
}

}  // namespace

Dyadic::Dyadic(Integer numerator, std::size_t exponent) : numerator_(std::move(numerator)) {
  if (numerator_ == 0 || exponent == 0) return;
  const std::size_t twos = std::min(trailing_zeros(numerator_), exponent);
  exponent_ = exponent - twos;
  if (twos > 0) numerator_ = numerator_ < 0 ? -(-numerator_ / two_to(twos)) : numerator_ / two_to(twos);
}

Integer Dyadic::over(std::size_t exponent) const {
  return exponent == exponent_ ? numerator_ : numerator_ * two_to(exponent - exponent_);
}

Integer Dyadic::floor() const { return numerator_ / two_to(exponent_); }

std::string Dyadic::text() const {
  return numerator_.to_string() + (exponent_ == 0 ? "" : "/" + two_to(exponent_).to_string());
}

Dyadic operator+(const Dyadic& a, const Dyadic& b) {
  const std::size_t exponent = std::max(a.exponent_, b.exponent_);
  return {a.over(exponent) + b.over(exponent), exponent};
}

std::strong_ordering operator<=>(const Dyadic& a, const Dyadic& b) {
  const std::size_t exponent = std::max(a.exponent_, b.exponent_);
  return a.over(exponent) <=> b.over(exponent);
}

std::optional<Dyadic> simplest_between(const std::optional<Bound>& low, const std::optional<Bound>& high) {
  if (!is_below({}, high)) {
    const std::optional<Dyadic> negative =
        is_below({}, mirrored(low)) ? simplest_between(mirrored(high), mirrored(low)) : std::nullopt;
    return negative ? std::optional(-*negative) : std::nullopt;
  }
  if (is_below({}, mirrored(low))) return Dyadic();
  // A finer step can only help, and one that is finer than both ends is as good as any.
  std::size_t least = 0;
  std::size_t enough = high ? std::max(low->number.exponent(), high->number.exponent()) + 1 : 0;
  if (!is_below(first_from(*low, enough), high)) return std::nullopt;
  while (least < enough) {
    const std::size_t middle = (least + enough) / 2;
    is_below(first_from(*low, middle), high) ? enough = middle : least = middle + 1;
  }
  return first_from(*low, enough);
}

}  // namespace nimber

// The numbers below each F = 2^(2^k) are a field. The next field is that of the numbers  high F + low,  in
// which F multiplies smaller numbers as usual, and F F = F + F/2. So each function here works on halves.
#include "values/nim_product.hpp"

#include <bit>

#include "core/integer_math.hpp"

namespace nimber {
namespace {

/// For numbers below F squared.
template <typename Number>
struct Halving {
  [[nodiscard]] std::array<Number, 2> split(const Number& number) const {
    return {number / base, number % base};
  }
  [[nodiscard]] Number join(const Number& high, const Number& low) const { return high * base + low; }

  /// Three products of halves give the four that are needed.
  Number product(const Number& a, const Number& b, auto times) const {
    const auto [a_high, a_low] = split(a);
    const auto [b_high, b_low] = split(b);
    const Number low = times(a_low, b_low);
    return join(times(a_high ^ a_low, b_high ^ b_low) ^ low, times(times(a_high, b_high), base / 2) ^ low);
  }

  Number base;
};

/// The bits in a half of the smallest field that holds the number, which must be at least 2.
std::size_t half_width(const Integer& number) { return std::bit_floor(bit_length(number) - 1); }
Halving<Integer> halving_for(const Integer& number) { return {power(2, half_width(number))}; }

template <unsigned kBits>
std::uint64_t plain_word_product(std::uint64_t a, std::uint64_t b) {
  if constexpr (kBits == 1) {
    return a & b;
  } else {
    return Halving<std::uint64_t>{1U << kBits / 2}.product(a, b, plain_word_product<kBits / 2>);
  }
}

std::uint64_t byte_product(std::uint64_t a, std::uint64_t b) {
  static const auto kProducts = [] {
    std::array<std::array<std::uint8_t, 256>, 256> products{};
    for (unsigned x = 1; x < 256; ++x) {
      const unsigned rest = x & (x - 1);
      for (unsigned y = 0; y < 256; ++y)
        products[x][y] = static_cast<std::uint8_t>(rest == 0 ? plain_word_product<8>(x, y)
                                                             : products[rest][y] ^ products[x ^ rest][y]);
    }
    return products;
  }();
  return kProducts[a][b];
}

template <unsigned kBits>
std::uint64_t word_product(std::uint64_t a, std::uint64_t b) {
  if constexpr (kBits == 8) {
    return byte_product(a, b);
  } else {
    if ((a | b) >> kBits / 2 == 0) return word_product<kBits / 2>(a, b);
    return Halving<std::uint64_t>{std::uint64_t{1} << kBits / 2}.product(a, b, word_product<kBits / 2>);
  }
}

Integer nim_quotient(const Integer& a, const Integer& b) { return nim_product(a, nim_inverse(b)); }

Integer nim_root(const Integer& square) {
  if (square < 2) return square;
  const Halving<Integer> halves = halving_for(square);
  const auto [high, low] = halves.split(square);
  return halves.join(nim_root(high), nim_root(low ^ nim_product(high, halves.base / 2)));
}

/// A solution of  x x + x = sum.  It lies in each field in whose lower half the sum does.
Integer solve_quadratic(const Integer& sum) {
  if (sum == 0) return 0;
  const Halving<Integer> halves = halving_for(2 * sum);
  auto [high, low] = halves.split(sum);
  Integer x_high = solve_quadratic(high);
  low ^= nim_product(nim_product(x_high, x_high), halves.base / 2);
  if (low >= halves.base / 2) {
    x_high ^= 1;
    low -= halves.base / 2;
  }
  return halves.join(x_high, solve_quadratic(low));
}

/// A power of two in `number` whose nim product with `other` has the bit.
Integer term_with_bit(Integer number, const Integer& other, std::size_t bit) {
  while (true) {
    Integer term = number & -number;
    if (test_bit(nim_product(term, other), bit)) return term;
    number -= term;
  }
}

}  // namespace

Integer nim_product(const Integer& a, const Integer& b) {
  if (is_word(a) && is_word(b)) return word_product<64>(word(a), word(b));
  if (a < 2 || b < 2) return a * b;
  return halving_for(std::max(a, b)).product(a, b, nim_product);
}

Integer nim_inverse(const Integer& number) {
  if (number < 2) return number;
  // A number times its conjugate lies in the smaller field.
  const Integer conjugate = number ^ halving_for(number).split(number)[0];
  return nim_quotient(conjugate, nim_product(number, conjugate));
}

std::array<Integer, 2> lowering_factors(const Integer& x, const Integer& y, const Integer& product) {
  // 1. The product is linear, so it is enough to lower one bit of each: a and b get those as their highest.
  const std::size_t bit = bit_length(product) - 1;
  const Integer x_bit = term_with_bit(x, y, bit);
  const Integer y_bit = term_with_bit(y, x_bit, bit);
  if (x_bit < y_bit) {
    const auto [b, a] = lowering_factors(y_bit, x_bit, product);
    return {a, b};
  }
  if (y_bit == 1) return {product, 1};

  // 2. If b lies in the smaller field, the low half of a is free to fit.
  const Halving<Integer> halves = halving_for(x_bit);
  const Integer& base = halves.base;
  const auto [high, low] = halves.split(product);
  if (y_bit < base) {
    const auto [a, b] = lowering_factors(x_bit / base, y_bit, high);
    return {halves.join(a, nim_quotient(low, b)), b};
  }

  // 3. Otherwise  a (F + s) b (F + t) = a b ((1 + s + t) F + F/2 + s t).  Take t = s if the product has a
  // high half, and else t = s + 1, with an a b that lets the quadratic be solved.
  const Integer leading =
      high != 0 ? high : lowering_factors(nim_product(x_bit / base, y_bit / base), base / 2, low)[0];
  const auto [a, b] = lowering_factors(x_bit / base, y_bit / base, leading);
  const Integer rest = nim_quotient(low, leading) ^ (base / 2);
  const Integer s = high != 0 ? nim_root(rest) : solve_quadratic(rest);
  return {halves.join(a, nim_product(a, s)), halves.join(b, nim_product(b, high != 0 ? s : s ^ 1))};
}

}  // namespace nimber

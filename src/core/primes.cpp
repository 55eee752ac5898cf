// Miller-Rabin with the first twelve primes as bases, which no composite below 3 * 10^23 passes
// (Sorenson and Webster, "Strong pseudoprimes to twelve prime bases").
#include "core/primes.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace nimber {
namespace {

std::uint64_t multiply(std::uint64_t a, std::uint64_t b, std::uint64_t modulus) {
  return static_cast<std::uint64_t>(static_cast<__uint128_t>(a) * b % modulus);
}

bool is_strong_probable_prime(std::uint64_t n, std::uint64_t base) {
  const int twos = std::countr_zero(n - 1);
  std::uint64_t x = 1;
  for (std::uint64_t exponent = (n - 1) >> twos; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1) x = multiply(x, base, n);
    base = multiply(base, base, n);
  }
  if (x == 1) return true;
  for (int i = 0; i < twos; ++i, x = multiply(x, x, n)) {
    if (x == n - 1) return true;
  }
  return false;
}

}  // namespace

bool is_prime(std::int64_t number) {
  static constexpr std::array<std::uint64_t, 12> kBases{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
  if (number < 2) return false;
  const auto n = static_cast<std::uint64_t>(number);
  for (const std::uint64_t prime : kBases) {
    if (n % prime == 0) return n == prime;
  }
  // The first composites to pass two and four of the bases.
  const std::size_t needed = n < 1'373'653 ? 2 : n < 3'215'031'751 ? 4 : kBases.size();
  return std::all_of(kBases.begin(), kBases.begin() + needed,
                     [&](std::uint64_t base) { return is_strong_probable_prime(n, base); });
}

}  // namespace nimber

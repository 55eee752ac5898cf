#include "language/arithmetic.hpp"

#include <bit>
#include <numeric>
#include <stdexcept>

#include "core/primes.hpp"
#include "core/text.hpp"

namespace nimber::checked {
namespace {

Word raise(Word base, Word exponent) {
  Word result = 1;
  for (non_negative(Op::power, exponent); exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1) result = multiply(result, base);
    if (exponent > 1) base = multiply(base, base);
  }
  return result;
}

Word absolute(Word a) { return a < 0 ? subtract(0, a) : a; }

}  // namespace

void overflow() { throw Fault{"overflow: the result does not fit in 64 bits"}; }

void refuse_zero() { throw Fault{"division by zero"}; }

void refuse_negative(Op op, Word value) {
  throw Fault{fmt::format("{} needs a number of 0 or more, but got {}", quote(name_of(op)), value)};
}

void refuse_index(Word index, std::size_t size) {
  throw Fault{fmt::format("index {} is outside a list of {}", index, counted(size, "item"))};
}

Word of_numbers(Op op, Word a, Word b) {
  switch (op) {
    case Op::power:
      return raise(a, b);
    case Op::min:
      return std::min(a, b);
    case Op::max:
      return std::max(a, b);
    case Op::gcd:
      return std::gcd(absolute(a), absolute(b));
    case Op::abs:
      return absolute(a);
    case Op::isqrt:
      return word(isqrt(non_negative(op, a)));
    case Op::popcount:
      return std::popcount(static_cast<std::uint64_t>(non_negative(op, a)));
    case Op::is_prime:
      return is_prime(a) ? 1 : 0;
    default:
      throw std::logic_error("not a function of numbers");
  }
}

Word of_list(Op op, WordSpan items, Word number, Budget& budget) {
  if (op == Op::length) return std::ssize(items);
  budget.spend(items.size());
  if (op == Op::in) return std::ranges::find(items, number) != items.end() ? 1 : 0;
  if (op == Op::sum) return std::accumulate(items.begin(), items.end(), Word{0}, add);
  if (items.empty()) throw Fault{fmt::format("{} of an empty list", quote(name_of(op)))};
  return op == Op::least_item ? std::ranges::min(items) : std::ranges::max(items);
}

void list_digits(Word number, Word base, Items& digits) {
  non_negative(Op::digits, number);
  if (base < 2) throw Fault{fmt::format("the base of \"digits\" must be 2 or more, but is {}", base)};
  digits.clear();
  for (; number > 0 || digits.empty(); number /= base) digits.push_back(number % base);
  std::ranges::reverse(digits);
}

void DivisorFinder::list(Word number, Items& divisors) {
  divisors.assign(non_negative(Op::divisors, number) == 0 ? 0 : 1, 1);
  for (Word prime = 2; number > 1;) {
    prime = least_factor(number, prime);
    const std::size_t coprime = divisors.size();
    for (; number % prime == 0; number /= prime) {
      for (std::size_t i = 0; i < coprime; ++i)
        divisors.push_back(divisors[divisors.size() - coprime] * prime);
    }
  }
  budget_.spend(divisors.size());
  std::ranges::sort(divisors);
}

Word DivisorFinder::least_factor(Word number, Word at_least) {
  constexpr Word kLargestSieved = 1 << 24;
  auto& factors = least_factors_;
  if (number >= std::ssize(factors) && number < kLargestSieved) {
    factors.assign(std::bit_ceil(static_cast<std::size_t>(number) + 1), 0);
    for (std::size_t prime = 2; prime * prime < factors.size(); ++prime) {
      for (std::size_t i = prime * prime; factors[prime] == 0 && i < factors.size(); i += prime) {
        if (factors[i] == 0) factors[i] = static_cast<std::uint16_t>(prime);
      }
    }
  }
  if (number < std::ssize(factors)) {
    const Word factor = factors[static_cast<std::size_t>(number)];
    return factor == 0 ? number : factor;
  }
  if (is_prime(number)) return number;
  for (; number % at_least != 0; ++at_least) budget_.spend();
  return at_least;
}

}  // namespace nimber::checked

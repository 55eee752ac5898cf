#include "heaps/heap_rule.hpp"

#include <array>

#include "core/primes.hpp"
#include "core/text.hpp"

namespace nimber {
namespace {

Generator<Take> squares() {
  for (Integer root = 1;; ++root) co_yield single_take(root * root);
}

Generator<Take> primes() {
  for (std::int64_t number = 2;; ++number) {
    if (is_prime(number)) co_yield single_take(number);
  }
}

Generator<Take> fibonacci_numbers() {
  for (Integer number = 1, next = 2;; number = std::exchange(next, number + next))
    co_yield single_take(number);
}

Generator<Take> powers_of_two() {
  for (Integer number = 1;; number *= 2) co_yield single_take(number);
}

}  // namespace

HeapRule family_rule(const std::string& family) {
  static const std::vector<std::string> kNames{"squares", "primes", "fibonacci", "powers2"};
  static const std::array kAmounts{squares, primes, fibonacci_numbers, powers_of_two};
  const auto found = std::ranges::find(kNames, family);
  if (found == kNames.end()) {
    throw InputError(tr("expected amounts or one of {}, found {}{}", fmt::join(kNames, ", "), quote(family),
                        suggestion(family, kNames)));
  }
  HeapRule rule;
  rule.family = kAmounts[static_cast<std::size_t>(found - kNames.begin())];
  rule.family_name = family;
  return rule;
}

}  // namespace nimber

#include "language/built_ins/factoriser.hpp"

#include <algorithm>
#include <bit>

#include "core/primes.hpp"

namespace nimber {

bool Factoriser::is_prime(Word number) {
  if (number < 2) return false;
  return is_sieved(number) ? least_factors_[static_cast<std::size_t>(number)] == 0 : nimber::is_prime(number);
}

void Factoriser::list_factors(Word number, Stack<Word>& factors) {
  for (Word prime = 2; number > 1; number /= prime) factors.push(prime = least_factor(number, prime));
}

void Factoriser::list_divisors(Word number, Stack<Word>& divisors) {
  if (number > 0) divisors.push(1);
  for (Word prime = 2; number > 1;) {
    prime = least_factor(number, prime);
    const std::size_t coprime = divisors.size();
    for (; number % prime == 0; number /= prime) {
      for (std::size_t i = 0; i < coprime; ++i) divisors.push(divisors[divisors.size() - coprime] * prime);
    }
  }
  budget_.spend(divisors.size());
  std::ranges::sort(divisors);
}

void Factoriser::list_primes(Word first, Word last, Stack<Word>& primes) {
  first = std::max<Word>(first, 2);
  if (first > last) return;
  misses_ += std::min<Word>(last - first, INT32_MAX);
  if (!is_sieved(last)) {
    for (Word before = first - 1; before < last; ++before) {
      budget_.spend(16);
      if (nimber::is_prime(before + 1)) primes.push(before + 1);
    }
    return;
  }
  const std::pmr::vector<Word>& all = sieved_primes();
  const std::span found(std::ranges::lower_bound(all, first), std::ranges::upper_bound(all, last));
  std::ranges::copy(found, primes.extend(found.size()));
}

Word Factoriser::count_primes(Word last) {
  misses_ += std::clamp<Word>(last, 0, INT32_MAX);
  Word count = 0;
  for (; last >= 2 && !is_sieved(last); --last) {
    budget_.spend(16);
    count += nimber::is_prime(last) ? 1 : 0;
  }
  if (last < 2) return count;
  const std::pmr::vector<Word>& all = sieved_primes();
  return count + (std::ranges::upper_bound(all, last) - all.begin());
}

const std::pmr::vector<Word>& Factoriser::sieved_primes() {
  if (primes_.empty()) {
    for (Word number = 2; number < std::ssize(least_factors_); ++number) {
      if (least_factors_[number] == 0) primes_.push_back(number);
    }
  }
  return primes_;
}

void Factoriser::list_dividing(Word number, Word first, Word last, Stack<Word>& found) {
  if (number > 0 && first > 0 && __int128_t{last - first} * (last - first) >= number / 16) {
    list_divisors(number, found);
    found.pop(std::ranges::remove_if(found, [&](Word own) { return own < first || own > last; }).size());
    return;
  }
  for (__int128_t own = first; own <= last; ++own) {
    budget_.spend();
    if (own == 0 || own == -1 || number % static_cast<Word>(own) == 0) found.push(static_cast<Word>(own));
  }
}

bool Factoriser::is_sieved(Word number) {
  constexpr Word kLargestSieved = 1 << 24;
  auto& factors = least_factors_;
  if (number < std::ssize(factors)) return true;
  // A few questions are not worth a sieve.
  if (number >= kLargestSieved || ++misses_ < number / 256) return false;
  const std::size_t size = std::bit_ceil(static_cast<std::size_t>(number) + 1);
  if (!budget_.has_room(size, 4 * sizeof factors[0])) return false;
  factors.assign(size, 0);
  primes_.clear();
  for (std::size_t prime = 2; prime * prime < factors.size(); ++prime) {
    for (std::size_t i = prime * prime; factors[prime] == 0 && i < factors.size(); i += prime) {
      if (factors[i] == 0) factors[i] = static_cast<std::uint16_t>(prime);
    }
  }
  return true;
}

Word Factoriser::least_factor(Word number, Word at_least) {
  if (is_sieved(number)) {
    const Word factor = least_factors_[static_cast<std::size_t>(number)];
    return factor == 0 ? number : factor;
  }
  if (nimber::is_prime(number)) return number;
  for (; number % at_least != 0; ++at_least) budget_.spend();
  return at_least;
}

}  // namespace nimber

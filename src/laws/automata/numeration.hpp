// Ways to write numbers with digits, in which an automaton can add: a plain base, or places that are worth
//   1, p + 1, ..., U(i) = p U(i-1) + q U(i-2),   with p >= q >= 1.
// There the digits go up to p, and after a p comes a digit below q.
#pragma once

#include <compare>
#include <string>

#include "core/budget.hpp"
#include "core/integer_math.hpp"

namespace nimber::automata {

using Digit = std::uint8_t;
/// The most significant first.
using Digits = std::vector<Digit>;

struct Numeration {
  static constexpr Numeration binary() { return {2, 0}; }

  [[nodiscard]] bool is_plain() const { return q == 0; }
  /// How many different digits there are.
  [[nodiscard]] int radix() const { return is_plain() ? p : p + 1; }
  [[nodiscard]] bool may_follow(int digit, int next) const { return is_plain() || digit < p || next < q; }

  /// What the first `count` places are worth, from the units on.
  [[nodiscard]] Numbers places(std::size_t count) const;
  /// Without leading zeros.
  [[nodiscard]] Digits digits_of(const Integer& number, Budget& budget) const;
  [[nodiscard]] Integer number_of(std::span<const Digit> digits, Budget& budget) const;

  /// "2", "fibonacci", "pell", or "3,2" for p and q.
  [[nodiscard]] std::string name() const;
  /// "base 2", "the Fibonacci base (1, 2, 3, 5, 8, ...)".
  [[nodiscard]] std::string in_words() const;

  friend auto operator<=>(const Numeration&, const Numeration&) = default;

  /// In a plain base, p is the base and q is 0.
  int p;
  int q;
};

/// The digits of each number, with leading zeros so that all are equally long.
std::vector<Digits> aligned_digits(NumberSpan numbers, Numeration numeration, Budget& budget);

}  // namespace nimber::automata

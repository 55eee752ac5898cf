// What the operators and functions compute. All arithmetic is checked.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <string>
#include <vector>

#include "core/budget.hpp"
#include "core/integer_math.hpp"
#include "language/operations.hpp"

namespace nimber {

/// A run-time error on its way up, gathering its place and the values of the loop variables.
struct Fault {
  std::string message;
  std::optional<std::size_t> offset{};
  std::string variables{};
};

namespace checked {

using Word = std::int64_t;
using Items = std::pmr::vector<Word>;

[[noreturn, gnu::cold]] void overflow();
[[noreturn, gnu::cold]] void refuse_zero();
[[noreturn, gnu::cold]] void refuse_negative(Op op, Word value);
[[noreturn, gnu::cold]] void refuse_index(Word index, std::size_t size);

inline Word non_negative(Op op, Word value) {
  if (value < 0) refuse_negative(op, value);
  return value;
}

inline Word add(Word a, Word b) {
  if (__builtin_add_overflow(a, b, &a)) overflow();
  return a;
}

inline Word subtract(Word a, Word b) {
  if (__builtin_sub_overflow(a, b, &a)) overflow();
  return a;
}

inline Word multiply(Word a, Word b) {
  if (__builtin_mul_overflow(a, b, &a)) overflow();
  return a;
}

inline Word divide(Word a, Word b) {
  if (b == 0) refuse_zero();
  if (b == -1) return subtract(0, a);
  return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

inline Word modulo(Word a, Word b) {
  if (b == 0) refuse_zero();
  const Word remainder = b == -1 ? 0 : a % b;
  return remainder != 0 && (remainder < 0) != (b < 0) ? remainder + b : remainder;
}

inline Word shift_right(Word a, Word bits) {
  return a >> std::min<Word>(non_negative(Op::shift_right, bits), 63);
}

inline Word shift_left(Word a, Word bits) {
  if (non_negative(Op::shift_left, bits) == 0 || a == 0) return a;
  if (bits > 63 || (a << bits) >> bits != a) overflow();
  return a << bits;
}

inline Word item(WordSpan items, Word index) {
  if (static_cast<std::size_t>(index) >= items.size()) refuse_index(index, items.size());
  return items[static_cast<std::size_t>(index)];
}

/// Any other function of one or two numbers.
Word of_numbers(Op op, Word a, Word b);

/// Any other function of a list, and perhaps a number.
Word of_list(Op op, WordSpan items, Word number, Budget& budget);

void list_digits(Word number, Word base, Items& digits);

/// Factors by a sieve that grows with the numbers asked for, and past its end by trial division.
class DivisorFinder {
 public:
  explicit DivisorFinder(Budget& budget) : budget_(budget), least_factors_(&budget) {}

  void list(Word number, Items& divisors);

 private:
  Word least_factor(Word number, Word at_least);

  Budget& budget_;
  std::pmr::vector<std::uint16_t> least_factors_;
};

}  // namespace checked
}  // namespace nimber

// The operators and functions of the language: how each is spelled, and what it takes and gives.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace nimber {

enum class Type : std::uint8_t { number, list, range };

// clang-format off
enum class Op : std::uint8_t {
  constant, coordinate, variable,
  let,    ///< Its operand, computed once for each position, or once for all if it uses none.
  chain,  ///< a < b < c.
  list,   ///< Its operands, for each binding of its clauses.
  range, choice,
  add, subtract, multiply, divide, modulo, power, shift_left, shift_right, bit_and, bit_or, bit_xor,
  equal, unequal, less, at_most, greater, at_least, in, not_in, both, either, negation,
  min, max, gcd, abs, isqrt, popcount, is_prime,
  item, length, sum, least_item, greatest_item, divisors, digits,
};
// clang-format on

struct Operation {
  std::string_view name;
  /// A letter for each operand: n for a number, l for a list, r for a range. A final + repeats the last.
  std::string_view signature;
  Op op;
  Type result = Type::number;
};

std::span<const Operation> operations();

/// For messages.
std::string_view name_of(Op op);

}  // namespace nimber

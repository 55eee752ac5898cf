// What a node of a program does. A built-in function has a name here only if some back end treats it
// specially.
#pragma once

#include <cstdint>

namespace nimber {

// clang-format off
enum class Op : std::uint8_t {
  constant, coordinate, variable,
  let,    ///< Its operand, computed only when what it depends on has changed.
  with,   ///< Its operand, after its clauses have given values to their variables.
  chain,  ///< a < b < c.
  list,   ///< Its operands, for each binding of its clauses.
  /// The third operand is a variable. It starts as the first, and becomes the second for each binding.
  fold,
  scan,   ///< The same, with a list of all values of that variable.
  call,   ///< Of a Function.
  ask,    ///< What a search says of the position whose fields are the operands.

  // The rest are in the table of built-ins.
  range, choice,
  add, subtract, multiply, divide, modulo, power, shift_left, shift_right, bit_and, bit_or, bit_xor,
  equal, unequal, less, at_most, greater, at_least, in, not_in, both, either, negation,
  min, max, gcd, abs, isqrt, popcount, is_prime, digits, ord,
  index,  ///< Its operand, which must not be negative.
  item, item_from_end, length,
  compare,  ///< -1, 0 or 1.
  sum, xor_of_items, any, all, least_item, greatest_item, count, leading, indices, text,
  unpack,  ///< Its list, which must have this many items.
  slice, join, repeat, every, sorted, distinct, reversed, replace, replace_cell, remove, subsets, differences,
  as_string, as_character, as_matrix, as_graph,
  other,
};
// clang-format on

inline bool is_arithmetic(Op op) { return op >= Op::add && op <= Op::bit_xor; }
inline bool is_comparison(Op op) { return op >= Op::equal && op <= Op::not_in; }
/// Whether it is a test that may skip some of its operands, or a comparison.
inline bool is_condition(Op op) { return op == Op::chain || (op >= Op::equal && op <= Op::negation); }
inline bool is_fold(Op op) { return op == Op::fold || op == Op::scan; }

}  // namespace nimber

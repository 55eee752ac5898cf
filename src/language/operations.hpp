// The operators and functions of the language: how each is spelled, and what it takes and gives.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "model/fields.hpp"

namespace nimber {

/// The type "list of T" has the value T + 2. A string is a list of characters.
enum class Type : std::uint8_t { number, character, list, string, matrix, grid, range = 255 };

/// How many lists lie within one another.
inline int depth_of(Type type) { return type == Type::range ? 0 : static_cast<int>(type) / 2; }
inline bool is_list(Type type) { return depth_of(type) > 0; }
inline Type list_of(Type item) { return static_cast<Type>(static_cast<int>(item) + 2); }
inline Type item_of(Type list) {
  return list == Type::range ? Type::number : static_cast<Type>(static_cast<int>(list) - 2);
}

Type type_of(FieldKind kind);

/// "number", "list of lists".
std::string name_of(Type type);

// clang-format off
enum class Op : std::uint8_t {
  constant, coordinate, variable,
  let,    ///< Its operand, computed once for each position, or once for all if it uses none.
  with,   ///< Its operand, after its clauses have given values to their variables.
  chain,  ///< a < b < c.
  list,   ///< Its operands, for each binding of its clauses.
  range, choice,
  add, subtract, multiply, divide, modulo, power, shift_left, shift_right, bit_and, bit_or, bit_xor,
  equal, unequal, less, at_most, greater, at_least, in, not_in, both, either, negation,
  min, max, gcd, abs, isqrt, popcount, is_prime, nimmul, ord, chr,
  index,  ///< Its operand, which must not be negative.
  refuse_negative,  ///< Only in bytecode: the error for a negative number in a coordinate.
  item, item_from_end, length,
  compare,  ///< -1, 0 or 1.
  sum, xor_of_items, any, all, least_item, greatest_item, count, leading, count_text,
  divisors, factors, digits, indices, text, as_string, as_character,
  unpack,  ///< Its list, which must have this many items.
  slice, join, repeat, every, sorted, distinct, reversed, replace, replace_text, remove, subsets, all_subsets,
  differences, runs, runs_of,
  // From here on, the functions of grids and graphs.
  replace_cell, cells, cells_with, near_cells, grid_parts, mirrored, transposed, turned, near_vertices, graph_parts,
};
// clang-format on

inline bool is_comparison(Op op) { return op >= Op::equal && op <= Op::not_in; }

struct Operation {
  std::string_view name;
  /// A letter for each operand, and a final + repeats the last:
  ///   n number   c character   l list of numbers   s string   m list of lists of numbers   r range
  ///   T anything   L any list   G any list of lists   e an item of that   f an item of an item
  /// The capitals of one signature stand for one type.
  std::string_view signature;
  Op op;
  /// Such a letter, or P for a list of L.
  char result = 'n';
};

std::span<const Operation> operations();

/// For messages.
std::string_view name_of(Op op);

}  // namespace nimber

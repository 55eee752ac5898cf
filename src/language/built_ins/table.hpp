// The built-in operators and functions. An entry has all that any back end needs of one: its types, how to
// run it, how large its result can be, and how each exported language says it.
//
// A function that the language can define is in prelude.game instead, unless that would be much slower.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "language/built_ins/call.hpp"
#include "language/form/bounds.hpp"
#include "language/form/op.hpp"

namespace nimber {

struct OperandBounds {
  Bounds a;
  Bounds b;
  Bounds last;
  /// Of all operands together.
  Bounds all;
  /// The largest number that there is.
  Integer most;
};

/// A built-in in another language.
struct Spelling {
  /// $0 is the first operand, @0 the same in brackets if it has operators, and #0 the same as a full-size
  /// number. In Python, ~ collects items into a list like the first operand. Empty for an operator.
  std::string_view call{};
  /// Of the function whose name opens the call, if that is not the language's own.
  std::string_view definition{};
};

struct BuiltIn {
  [[nodiscard]] std::string_view operands() const { return signature.substr(0, signature.find('>')); }
  [[nodiscard]] char result() const { return signature.back(); }
  [[nodiscard]] bool takes_pairs() const { return operands().ends_with('+'); }

  /// A name in round brackets is only for the compiler.
  std::string_view name;
  /// A letter for each operand, then > and one for the result. A + repeats the letter before it, and such a
  /// function is applied to two operands at a time.
  ///   n number   c character   l list of numbers   s string   m list of lists of numbers   r range   g graph
  ///   T anything   L any list   G any list of lists   e an item of that   f an item of an item
  /// The capitals of one signature stand for one type. A result may also be
  ///   b 0 or 1   P a list of L   q a list of m
  std::string_view signature;
  Op op = Op::other;
  /// Null if the bytecode always has an instruction for it.
  Datum (*run)(const Call&) = nullptr;
  /// Null if the result is 0 or 1, or may be anything.
  Bounds (*bounds)(const OperandBounds&) = nullptr;
  Spelling cpp{};
  Spelling python{};
  /// Some operands make it fail, other than by an overflow.
  bool may_fail = false;
  /// An exported solution factors its first operand by trial.
  bool factors = false;
};

/// Overloads are tried in this order.
std::span<const BuiltIn> built_ins();
/// The first entry for an operation, or null.
const BuiltIn* built_in_for(Op op);
/// For messages.
std::string_view name_of(Op op);

// The parts of the table.
std::vector<BuiltIn> built_in_operators();
std::vector<BuiltIn> built_ins_of_numbers();
std::vector<BuiltIn> built_ins_of_lists();
std::vector<BuiltIn> built_ins_making_lists();
std::vector<BuiltIn> built_ins_of_text();
std::vector<BuiltIn> built_ins_of_grids();
std::vector<BuiltIn> built_ins_of_graphs();

// Bounds that many entries share.
inline Bounds like_first(const OperandBounds& of) { return of.a; }
inline Bounds with_same_bits(const OperandBounds& of) {
  const Integer ones = power(2, bit_length(of.all.size())) - 1;
  return {of.all.low >= 0 ? 0 : std::max(-ones - 1, -of.most), ones};
}
inline Bounds up_to_length(const OperandBounds& of) { return {0, of.a.length, of.a.length}; }

}  // namespace nimber

// A program's tree as instructions for a machine with registers, each of which holds a number and a list.
// Every node has a register of its own, so no instruction needs a stack.
#pragma once

#include <cstdint>
#include <vector>

#include "language/form/program.hpp"
#include "language/run/machine.hpp"

namespace nimber {

// clang-format off
enum class Code : std::uint8_t {
  // to = op(a, b, ...), by the function of that name in checked.hpp.
  add, subtract, multiply, divide, modulo, power, shift_left, shift_right, bit_and, bit_or, bit_xor,
  min, max, gcd, abs, popcount, index, item, length, compare, slice, row, row_count, unpack, member,
  // The same for flat lists, by ListBuilder.
  join, replace, remove, reversed, digits, keep,
  perform,     ///< Any other function.
  // These have the d operands that are listed from c on.
  ask,         ///< Asks the interpreter's oracle.
  invoke,      ///< Runs function b to its end. Machine code leaves that to the interpreter.
  recur,       ///< The same from inside a function, as a jump.
  give_back,   ///< Ends a function, with the result in a.
  refuse,      ///< The error for a negative number in coordinate b.
  copy,        ///< to = a
  share_list,  ///< list to = list a, without a copy

  // A list is built in `to`, and can be read once it is finished.
  clear, append, append_words, end_item, finish,

  // `to` is an address.
  jump, jump_if_less, jump_if_at_most, jump_if_equal, jump_if_unequal, jump_if_has_negative,
  next_in_range,  ///< If a < b: adds 1 to a, and jumps.
  next_in_list,   ///< If list b has an item at the index in a + 1: puts it in a, counts on, and jumps.
  next_row,       ///< The same for a list of lists.
  call,           ///< Unless a is b, calls the code for register c. Leaves the address to return to in a + 1.
  leave,          ///< Jumps to the address in a.
  trim_run,       ///< Makes the run from a to b, of the d words whose ends are listed from c on. Jumps if it is empty.

  emit_name,   ///< List a.
  emit_move,   ///< One position, in the registers that `operands` lists from `to` on, with the gain in a.
  emit_split,  ///< As many coordinates as d says, listed in the same way.
  emit_list,   ///< The positions whose coordinates are list a.
  emit_state,  ///< The position in list b, with the gain in a.
  emit_parts,  ///< The positions in the list of lists a.
  emit_run,    ///< The run that was made last, of d words, with the gain in a.
  emit_same,   ///< The position itself, which is how a search sees a draw.
  stop,        ///< With the result in a.
};
// clang-format on

struct Instruction {
  Code code;
  std::uint32_t to;
  Register a;
  Register b;
  Register c;
  Register d;
};

/// A stretch of code: the body of a loop, or a `let`. An error uses these to show the loop variables.
struct Scope {
  Address begin;
  Address end;
  const Node* variable;  ///< Null for a `let`. A coordinate here belongs to a move's target.
  Register held;         ///< The variable, or the address to return to.
};

struct FunctionCode {
  Address start = 0;
  std::vector<Register> operands{};
  /// The registers that a call must keep for an outer call, and those of them that hold lists or graphs.
  std::vector<Register> registers{};
  std::vector<Register> with_storage{};
};

struct Bytecode {
  // Registers that every program has.
  static constexpr Register kZero = 0;
  static constexpr Register kOne = 1;
  /// Serial numbers of the position and of a move's target, by which a `let` knows that its value is stale.
  static constexpr Register kPositionNumber = 2;
  static constexpr Register kTargetNumber = 3;
  /// The same for the inputs that many cases share.
  static constexpr Register kSharedNumber = 4;

  std::vector<Instruction> instructions;
  std::vector<const Node*> origins;  ///< By address: what an instruction that may fail computes.
  std::vector<std::size_t> offsets;  ///< By address: the place in the source.
  std::vector<Scope> scopes;         ///< Inner ones first.
  std::vector<Register> operands;
  std::vector<Register> coordinates;
  /// Of the position that a move leads to, once a `require` has needed them.
  std::vector<Register> target;
  std::deque<FunctionCode> functions;

  /// The initial contents of the registers. Only constants have lists.
  std::vector<Word> numbers{0, 1, 1, 1, 1};
  std::vector<WordRow> lists{5};
};

}  // namespace nimber

// A program's tree as instructions for a machine with registers: one set for numbers, and one for lists.
// Every node has a register of its own, so no instruction needs a stack.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <map>
#include <vector>

#include "language/program.hpp"

namespace nimber {

using Register = std::uint32_t;
using Address = std::uint32_t;

// clang-format off
enum class Code : std::uint8_t {
  // to = a op b. These are common enough to have codes of their own.
  add, subtract, multiply, divide, modulo, shift_left, shift_right, bit_and, bit_or, bit_xor, item,
  copy,        ///< to = a
  of_numbers,  ///< to = op(a, b)
  of_list,     ///< to = op(list a, b)
  to_list,     ///< list to = op(a, b), or for Op::list the empty list
  append,      ///< Adds a to list to.
  share_list,  ///< list to = list a, without a copy

  // `to` is an address.
  jump, jump_if_less, jump_if_at_most, jump_if_equal, jump_if_unequal,
  next_in_range,  ///< If a < b: adds 1 to a, and jumps.
  next_in_list,   ///< If list b has an item at the index in a + 1: puts it in a, counts on, and jumps.
  call,           ///< Leaves the address to return to in a.
  leave,          ///< Jumps to the address in a.

  emit_move,   ///< One position, in the registers that `operands` lists from `to` on, with the gain in a.
  emit_split,  ///< As many coordinates as a says, listed in the same way.
  emit_list,   ///< The positions in list a.
  emit_run,    ///< The moves of `runs[to]`, from a to b.
  stop,        ///< With the result in a.
};
// clang-format on

struct Instruction {
  Code code;
  Op op;
  std::uint32_t to;
  Register a;
  Register b;
};

/// The code for an expression on its own.
struct Routine {
  /// For a constant or a variable, whose register is always right.
  static constexpr Address kNoCode = UINT32_MAX;

  Address start = kNoCode;
  Register result = 0;
};

/// A statement that ends in a run of moves.
struct Run {
  const Node* variable;
  Register variable_register;
  std::vector<Routine> coordinates{};
  Routine gain{};
};

/// A stretch of code: the body of a loop, or a `let`. A message finds the loop variables by these.
struct Scope {
  Address begin;
  Address end;
  const Node* variable;  ///< Null for a `let`.
  Register held;         ///< The variable, or the address to return to.
};

/// Code is made when it is first asked for, so it can serve a program that is still being compiled.
struct Bytecode {
  // Registers that every program has.
  static constexpr Register kZero = 0;
  static constexpr Register kOne = 1;
  /// Counts positions, so that a `let` knows when its value is stale.
  static constexpr Register kPositionNumber = 2;

  std::vector<Instruction> instructions;
  std::vector<std::size_t> offsets;  ///< By address: the place in the source.
  std::vector<Scope> scopes;         ///< Inner ones first.
  std::vector<Run> runs;
  std::vector<Register> operands;

  /// The registers, with the constants in place.
  std::vector<std::int64_t> numbers{0, 1, 1};
  std::vector<WordSpan> lists;
};

class Assembler {
 public:
  Assembler(const Program& program, Bytecode& code) : program_(program), code_(code) {}

  Register register_of(const Node& node);
  Routine routine_for(const Node& node);

  /// The code that emits the moves of a position, and stops with 1 if that is a `win if`.
  Address moves();

 private:
  /// Jumps whose target is not known yet.
  using Jumps = std::vector<Address>;

  /// What has been made for a node so far.
  struct Made {
    static constexpr Register kNone = UINT32_MAX;

    Register own = kNone;
    Address start = Routine::kNoCode;  ///< Of its Routine.
    Address body = Routine::kNoCode;   ///< Of a `let`.
  };

  void add_move(const MoveRule& rule);
  void add_clauses(std::span<const Clause> clauses, absl::FunctionRef<void()> body);
  void add_loop(const Clause& loop, absl::FunctionRef<void()> body);

  Register value(const Node& node);
  void compute(const Node& node, Register to);
  void compute_choice(const Node& node, Register to);
  void compute_list(const Node& node, Register to);
  void compute_function(const Node& node, Register to);
  void copy(Type type, Register to, Register from);
  void use_let(const Node& let);
  void add_let_bodies();

  /// Jumps if the condition's truth is `wanted`, and else goes on.
  void branch(const Node& condition, bool wanted, Jumps& jumps);
  void branch_on_test(Op test, Register left, const Node& right, bool wanted, Jumps& jumps);

  Address add(Code code, std::uint32_t to, Register a = 0, Register b = 0, const Node* origin = nullptr);
  [[nodiscard]] Address here() const { return static_cast<Address>(code_.instructions.size()); }
  void land(const Jumps& jumps);
  Register new_numbers(std::size_t count, std::int64_t content = 0);
  Made& made(const Node& node);

  const Program& program_;
  Bytecode& code_;
  std::vector<Made> made_;
  /// By the node's id: where a `let` keeps its stamp, and after that its return address.
  std::map<std::uint32_t, Register> let_registers_;
  /// Calls of a `let`, which has no body until the code around them is complete.
  std::vector<std::pair<Address, const Node*>> open_calls_;
};

}  // namespace nimber

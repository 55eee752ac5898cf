// From a program's tree to Bytecode. Code is made when it is first asked for, so it can serve a program that
// is still being compiled.
#pragma once

#include <absl/functional/function_ref.h>

#include <array>
#include <map>

#include "language/bytecode.hpp"

namespace nimber {

/// What the code gives a MoveSink.
enum class Listing : std::uint8_t {
  moves,
  named_moves,  ///< One by one, each after any name that it has.
  images,       ///< The positions that the symmetries give, as if they were moves.
};

/// The code for an expression on its own.
struct Routine {
  /// For a constant or a variable, whose register is always right.
  static constexpr Address kNoCode = UINT32_MAX;

  Address start = kNoCode;
  Register result = 0;
};

/// Whether the rule's moves are listed as runs. For a few, a plain loop is quicker.
bool is_long_run(const MoveRule& rule);

class Assembler {
 public:
  Assembler(const Program& program, Bytecode& code) : program_(program), code_(code) {}

  Register register_of(const Node& node);
  Routine routine_for(const Node& node);

  /// The code stops with 1 if the position is a `win if`.
  Address listing(Listing wanted, Side side);

 private:
  /// Jumps whose target is not known yet.
  using Jumps = std::vector<Address>;

  /// What has been made for a node so far.
  struct Made {
    static constexpr Register kNone = UINT32_MAX;

    Register own = kNone;
    Address start = Routine::kNoCode;  ///< Of its Routine.
    // Of a `let`: its code, and its stamp, which the return address follows.
    Address body = Routine::kNoCode;
    Register stamp = kNone;
  };

  /// A call of a `let`, which has no body until the code around it is complete.
  struct OpenCall {
    Address address;
    const Node* let;
    bool is_at_target;
  };

  void add_run(const MoveRule& rule);
  void add_move(const MoveRule& rule, bool is_named);
  std::vector<Register> legal_position(const MoveRule& rule, std::size_t first, Jumps& is_no_move);
  void add_refusal(Address test, std::size_t coordinate, std::size_t offset);
  void append_position(std::span<const Register> fields, Register list);
  void add_clauses(std::span<const Clause> clauses, absl::FunctionRef<void()> body);
  void add_loop(const Clause& loop, absl::FunctionRef<void()> body);

  Register value(const Node& node);
  void compute(const Node& node, Register to);
  void compute_choice(const Node& node, Register to);
  void compute_list(const Node& node, Register to);
  void compute_without_list(const Node& node, Register to);
  void compute_function(const Node& node, Register to);
  void copy(Type type, Register to, Register from);
  void use_let(const Node& let);
  void add_let_bodies();
  [[nodiscard]] Register fresh_stamp(const Node& let) const;

  /// Jumps if the condition's truth is `wanted`, and else goes on.
  void branch(const Node& condition, bool wanted, Jumps& jumps);
  void branch_on_test(Op test, Register left, const Node& right, bool wanted, Jumps& jumps);

  Address add(Code code, std::uint32_t to, std::array<Register, 4> operands = {},
              const Node* origin = nullptr);
  std::uint32_t list_operands(std::span<const Register> registers);
  [[nodiscard]] Address here() const { return static_cast<Address>(code_.instructions.size()); }
  void land(const Jumps& jumps);
  Register new_registers(std::size_t count);
  Made& made(const Node& node);

  const Program& program_;
  Bytecode& code_;
  /// A `require` is computed at the position that a move leads to. Its nodes have other registers there.
  bool is_at_target_ = false;
  std::map<std::pair<bool, std::uint32_t>, Made> made_;
  std::vector<OpenCall> open_calls_;
};

}  // namespace nimber

// From a program's tree to Bytecode. Code is made on demand, so the compiler can evaluate constants in a
// program that is not complete yet.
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
  /// The start of a constant or a variable, whose register already holds its value.
  static constexpr Address kNoCode = UINT32_MAX;

  Address start = kNoCode;
  Register result = 0;
};

/// Whether the rule's moves are listed as one MoveRun. For a short range, a plain loop is quicker.
bool is_long_run(const MoveRule& rule);

class Assembler {
 public:
  Assembler(const Program& program, Bytecode& code) : program_(program), code_(code) {}

  Register register_of(const Node& node);
  Routine routine_for(const Node& node);

  /// Assembles the code that lists moves, and gives its start. It stops with 1 at a `win if`.
  Address listing(Listing wanted, Side side);

 private:
  /// Jumps whose target is not known yet.
  using Jumps = std::vector<Address>;

  /// The registers and addresses that a node has been given so far.
  struct NodeCode {
    static constexpr Register kNone = UINT32_MAX;

    Register own = kNone;
    Address start = Routine::kNoCode;  ///< Of its Routine.
    // Of a `let`. The stamp says at which position it was computed. The next register has the return address.
    Address body = Routine::kNoCode;
    Register stamp = kNone;
  };

  /// A call of a `let`, which has no body until the code around it is complete.
  struct PendingCall {
    Address address;
    const Node* let;
    bool is_at_target;
  };

  void add_run(const MoveRule& rule);
  void add_move(const MoveRule& rule, bool is_named);
  std::vector<Register> legal_position(const MoveRule& rule, std::size_t first, Jumps& is_no_move);
  void add_negative_error(Address test, std::size_t coordinate, std::size_t offset);
  void append_position(std::span<const Register> fields, Register list);
  void add_clauses(std::span<const Clause> clauses, absl::FunctionRef<void()> body);
  void add_loop(const Clause& loop, absl::FunctionRef<void()> body);

  Register value(const Node& node);
  void compute(const Node& node, Register to);
  void compute_choice(const Node& node, Register to);
  void compute_list(const Node& node, Register to);
  void compute_fold(const Node& node, Register to);
  void compute_function(const Node& node, Register to);
  void copy(Type type, Register to, Register from);
  void use_let(const Node& let);
  void add_let_bodies();
  [[nodiscard]] Register fresh_stamp(const Node& let) const;

  /// Jumps if the condition's truth is `wanted`, and else falls through.
  void branch(const Node& condition, bool wanted, Jumps& jumps);
  void branch_on_test(Op test, Register left, const Node& right, bool wanted, Jumps& jumps);

  Address add(Code code, std::uint32_t to, std::array<Register, 4> operands = {},
              const Node* origin = nullptr);
  std::uint32_t store_operands(std::span<const Register> registers);
  [[nodiscard]] Address here() const { return static_cast<Address>(code_.instructions.size()); }
  void backpatch(const Jumps& jumps);
  Register new_registers(std::size_t count);
  NodeCode& code_of(const Node& node);

  const Program& program_;
  Bytecode& code_;
  /// Set inside a `require`, which is computed at a move's target and has separate registers there.
  bool is_at_target_ = false;
  std::map<std::pair<bool, std::uint32_t>, NodeCode> node_code_;
  std::vector<PendingCall> pending_calls_;
};

}  // namespace nimber

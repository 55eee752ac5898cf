// From a program's tree to Bytecode. Code is made on demand, so the compiler can evaluate constants in a
// program that is not complete yet.
#pragma once

#include <absl/functional/function_ref.h>

#include <array>
#include <map>

#include "language/analysis/ranges.hpp"
#include "language/run/bytecode.hpp"

namespace nimber {

/// What the code gives a MoveSink.
enum class Listing : std::uint8_t {
  for_search,
  moves,
  outline,      ///< As runs wherever a rule has stretches, and with only a part of their gains.
  named_moves,  ///< One by one, each after any name that it has.
  choices,      ///< The position itself for each choice that a rule offers, even if that is no legal move.
  images,       ///< What the symmetries give, as if they were moves. No `require` is tested.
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

  /// Assembles the code that lists moves, and gives its start. It stops with 1 at a `win if`. At a `draw if`,
  /// a search gets the position itself as its only move.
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

  /// A node has separate registers and code in each context.
  struct Context {
    friend auto operator<=>(const Context&, const Context&) = default;

    /// Inside a `require`, which is computed at a move's target.
    bool is_at_target = false;
    /// Inside a function, which only the interpreter runs, or a `let` that one uses.
    bool is_in_function = false;
  };

  /// A use of a `let` or a function, which has no body until the code around it is complete.
  struct PendingCall {
    Address address;
    const Node* node;
    Context context;
  };

  void add_end(const EndRule& end, Listing wanted);
  void add_rule(const MoveRule& rule, bool is_named);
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
  void compute_total(const Node& node, Register to);
  void compute_fold(const Node& node, Register to);
  void compute_call(const Node& node, Register to);
  void append(const Node& item, Register list);
  void compute_function(const Node& node, Register to);
  void copy(Type type, Register to, Register from);
  void use_let(const Node& let);
  void add_pending_bodies();
  void add_let_body(const Node& let);
  void add_function_body(const Function& function, FunctionCode& code);
  [[nodiscard]] Register fresh_stamp(const Node& let) const;

  /// Jumps if the condition's truth is `wanted`, and else falls through.
  void branch(const Node& condition, bool wanted, Jumps& jumps);
  void branch_on_test(Op test, Register left, const Node& right, bool wanted, Jumps& jumps);

  Address add(Code code, std::uint32_t to, std::array<Register, 4> operands = {},
              const Node* origin = nullptr);
  std::uint32_t store_operands(std::span<const Register> registers);
  [[nodiscard]] Address here() const { return static_cast<Address>(code_.instructions.size()); }
  void backpatch(const Jumps& jumps);
  Register new_registers(std::size_t count, bool is_shared = false);
  [[nodiscard]] Context context_of(const Node& node) const;
  NodeCode& code_of(const Node& node) { return node_code_[{context_of(node), node.id}]; }

  const Program& program_;
  Bytecode& code_;
  Context context_;
  bool tests_requirements_ = true;
  std::map<std::pair<Context, std::uint32_t>, NodeCode> node_code_;
  /// Their indices in the bytecode.
  std::map<std::pair<Context, const Function*>, std::uint32_t> functions_;
  /// The one whose body is being assembled.
  FunctionCode* function_ = nullptr;
  Width width_;
  Ranges ranges_{width_};
  std::vector<PendingCall> pending_calls_;
};

}  // namespace nimber

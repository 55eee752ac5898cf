// Runs a program. All mutable state is here, so each thread needs an interpreter of its own.
#pragma once

#include <deque>

#include "language/assembler.hpp"
#include "language/functions.hpp"

namespace nimber {

class Interpreter final : public Machine {
 public:
  Interpreter(ProgramPointer program, Budget& budget, Listing listing = Listing::moves);
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;

  [[nodiscard]] const Program& program() const { return *program_; }

  /// Says whether the position is a `win if`.
  bool list_moves(WordRow position, MoveSink& sink, Side side = Side::left);

  /// Where the code of `list_moves` starts.
  Address listing_start(Side side = Side::left);
  [[nodiscard]] const Bytecode& code() const { return code_; }

  // These two turn a Fault into a RuleError.
  Datum evaluate(const Node& node, bool shows_position = false);
  Datum value_at(WordRow position, const Node& node);

  void enter(WordRow position) override;
  /// Like `enter`, with a value for each coordinate. The lists are not copied, so they must last.
  void enter_values(std::span<const Datum> values);
  Word perform(Address address, Word a, Word b, Word c, Word d) override;
  void compute_constant(Address call) override;

  // At the position that was entered last. These throw a Fault.
  Datum value(const Node& node);
  Word number(const Node& node) { return value(node).number; }
  WordRow list(const Node& node) { return value(node).list; }
  void set(const Node& variable, Datum value);

  /// Turns a Fault into an InputError that shows the place, the loop variables and any position.
  [[noreturn]] void report(const Fault& fault, bool shows_position = false) const;

 private:
  /// Makes the registers that the assembler has added.
  void grow_registers();
  bool execute(Address start, MoveSink* sink);
  /// Runs from `at`, and points it at each instruction that may throw. With a `call`, runs just that `let`.
  bool dispatch(const Instruction*& at, MoveSink* sink, const Instruction* call = nullptr);
  void run_constant(const Instruction* call, const Instruction*& at);
  WordRow gather(std::size_t first, std::size_t count);

  /// Adds the place, and the variables of the loops that are running there.
  [[gnu::cold]] void locate(Fault& fault, Address address) const;
  [[nodiscard]] std::string assignment(const Node& variable, Register held) const;

  ProgramPointer program_;
  Budget& budget_;
  Listing listing_;
  Bytecode code_;
  Assembler assembler_;
  BySide<Address> listing_starts_{Routine::kNoCode, Routine::kNoCode};
  bool is_all_numbers_;
  /// By node.
  std::vector<std::optional<Routine>> routines_;
  // By register.
  std::vector<Word> numbers_;
  std::vector<WordRow> lists_;
  std::vector<ListBuilder> builders_;
  Factoriser factoriser_;
  std::vector<Word> gathered_;
};

}  // namespace nimber

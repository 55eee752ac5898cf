// Runs a program. All that changes is in here, so each thread has an interpreter of its own.
#pragma once

#include <deque>

#include "language/arithmetic.hpp"
#include "language/bytecode.hpp"
#include "model/word_states.hpp"

namespace nimber {

class Interpreter {
 public:
  Interpreter(ProgramPointer program, Budget& budget);
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;

  [[nodiscard]] const Program& program() const { return *program_; }

  /// Gives a sink, as search/search.hpp describes it, the moves of a position, perhaps some of them twice.
  /// Says whether the position is a `win if`.
  template <typename Sink>
  [[gnu::always_inline]] bool list_moves(WordSpan position, Sink& sink) {
    if (moves_ == Routine::kNoCode) [[unlikely]]
      assemble_moves();
    enter(position);
    try {
      return execute(moves_, sink);
    } catch (const Fault& fault) {
      report(fault, position);
    }
  }

  std::int64_t formula_at(WordSpan position);

  void enter(WordSpan position) {
    std::int64_t* numbers = code_.numbers.data();
    ++numbers[Bytecode::kPositionNumber];
    for (std::size_t i = 0; i < position.size(); ++i) numbers[coordinates_[i]] = position[i];
  }

  // At the position that was entered last. These throw a Fault.
  std::int64_t number(const Node& node);
  WordSpan list(const Node& node);
  void set(const Node& variable, std::int64_t value);

  /// Turns a Fault into an InputError that shows the place, the position and the loop variables.
  [[noreturn]] void report(const Fault& fault, WordSpan position = {}) const;

 private:
  void assemble_moves();

  template <typename Sink>
  [[gnu::always_inline]] bool execute(Address start, Sink& sink) {
    const Instruction* now = code_.instructions.data() + start;
    try {
      return dispatch(now, sink);
    } catch (Fault& fault) {
      locate(fault, static_cast<Address>(now - code_.instructions.data()));
      throw;
    }
  }

  /// Starts at `at`, and keeps that on each instruction that may throw.
  template <typename Sink>
  bool dispatch(const Instruction*& at, Sink& sink);

  [[gnu::always_inline]] WordSpan gather(std::size_t first, std::span<std::int64_t> target,
                                         const std::int64_t* numbers) const {
    const Register* operands = code_.operands.data() + first;
    for (std::size_t i = 0; i < target.size(); ++i) target[i] = numbers[operands[i]];
    return target;
  }

  template <typename Sink>
  [[gnu::always_inline]] bool emit_move(std::size_t first, std::int64_t gain, const std::int64_t* numbers,
                                        Sink& sink) {
    if constexpr (requires { requires Sink::kLength != kAnyLength; }) {
      std::array<std::int64_t, Sink::kLength> target;
      return sink.move(gather(first, target, numbers), gain);
    } else {
      return sink.move(gather(first, {target_.data(), arity_}, numbers), gain);
    }
  }

  void run(Routine routine);
  std::int64_t result_of(Routine routine) {
    if (routine.start != Routine::kNoCode) run(routine);
    return code_.numbers[routine.result];
  }

  void make_list(const Instruction& instruction);

  template <typename Sink>
  [[gnu::noinline]] bool emit_run(const Run& moves, std::int64_t first, std::int64_t last, Sink& sink) {
    const std::uint64_t count = prepare_run(moves, first, last);
    if (count == 0) return true;
    const WordStates states{target_.data(), arity_, moves.coordinates.size() / arity_};
    const std::int64_t gain = result_of(moves.gain);
    if (count > 1) return sink.run(states, WordSpan(steps_.data(), moves.coordinates.size()), count, gain);
    return states.size() == 1 ? sink.move(states[0], gain) : sink.split(states);
  }

  /// Fills `target_` and `steps_` with the part of the run where no coordinate is negative; gives its length.
  std::uint64_t prepare_run(const Run& moves, std::int64_t first, std::int64_t last);

  template <typename Sink>
  [[gnu::noinline]] bool emit_split(WordSpan words, Sink& sink) {
    const auto is_negative = [](std::int64_t coordinate) { return coordinate < 0; };
    return std::ranges::any_of(words, is_negative) ||
           sink.split(WordStates{words.data(), arity_, words.size() / arity_});
  }

  /// Adds the place, and the variables of the loops that are running there.
  [[gnu::cold]] void locate(Fault& fault, Address address) const;

  ProgramPointer program_;
  Budget& budget_;
  Bytecode code_;
  Assembler assembler_;
  Address moves_ = Routine::kNoCode;
  std::size_t arity_;
  std::vector<Register> coordinates_;
  std::deque<checked::Items> storage_;  ///< By list register.
  checked::DivisorFinder divisors_;
  std::vector<std::int64_t> target_;
  std::vector<std::int64_t> steps_;
};

// Each instruction jumps straight to the next one's label, which a switch in a loop would not do.
// clang-format off
template <typename Sink>
bool Interpreter::dispatch(const Instruction*& at, Sink& sink) {
  // In the order of Code.
  static const void* const kLabels[]{  // NOLINT(modernize-avoid-c-arrays)
      &&add, &&subtract, &&multiply, &&divide, &&modulo, &&shift_left, &&shift_right, &&bit_and, &&bit_or,
      &&bit_xor, &&item, &&copy, &&of_numbers, &&of_list, &&make_list, &&make_list, &&share_list, &&jump,
      &&jump_if_less, &&jump_if_at_most, &&jump_if_equal, &&jump_if_unequal, &&next_in_range, &&next_in_list,
      &&call, &&leave, &&emit_move, &&emit_split, &&emit_list, &&emit_run, &&stop};
  static_assert(std::size(kLabels) == static_cast<std::size_t>(Code::stop) + 1);
  const Instruction* const code = code_.instructions.data();
  std::int64_t* const r = code_.numbers.data();
  const Instruction* i = at;
#define GO_TO(next) goto *kLabels[static_cast<std::size_t>((i = (next))->code)]
#define GO_ON GO_TO(i + 1)
  GO_TO(at);

add:         at = i; r[i->to] = checked::add(r[i->a], r[i->b]); GO_ON;
subtract:    at = i; r[i->to] = checked::subtract(r[i->a], r[i->b]); GO_ON;
multiply:    at = i; r[i->to] = checked::multiply(r[i->a], r[i->b]); GO_ON;
divide:      at = i; r[i->to] = checked::divide(r[i->a], r[i->b]); GO_ON;
modulo:      at = i; r[i->to] = checked::modulo(r[i->a], r[i->b]); GO_ON;
shift_left:  at = i; r[i->to] = checked::shift_left(r[i->a], r[i->b]); GO_ON;
shift_right: at = i; r[i->to] = checked::shift_right(r[i->a], r[i->b]); GO_ON;
item:        at = i; r[i->to] = checked::item(code_.lists[i->a], r[i->b]); GO_ON;
of_numbers:  at = i; r[i->to] = checked::of_numbers(i->op, r[i->a], r[i->b]); GO_ON;
of_list:     at = i; r[i->to] = checked::of_list(i->op, code_.lists[i->a], r[i->b], budget_); GO_ON;
make_list:   at = i; make_list(*i); GO_ON;
bit_and:     r[i->to] = r[i->a] & r[i->b]; GO_ON;
bit_or:      r[i->to] = r[i->a] | r[i->b]; GO_ON;
bit_xor:     r[i->to] = r[i->a] ^ r[i->b]; GO_ON;
copy:        r[i->to] = r[i->a]; GO_ON;
share_list:  code_.lists[i->to] = code_.lists[i->a]; GO_ON;

jump:            GO_TO(code + i->to);
jump_if_less:    if (r[i->a] < r[i->b]) GO_TO(code + i->to); GO_ON;
jump_if_at_most: if (r[i->a] <= r[i->b]) GO_TO(code + i->to); GO_ON;
jump_if_equal:   if (r[i->a] == r[i->b]) GO_TO(code + i->to); GO_ON;
jump_if_unequal: if (r[i->a] != r[i->b]) GO_TO(code + i->to); GO_ON;
call:            r[i->a] = i + 1 - code; GO_TO(code + i->to);
leave:           GO_TO(code + r[i->a]);
next_in_range:
  if (r[i->a] >= r[i->b]) GO_ON;
  budget_.spend();
  ++r[i->a];
  GO_TO(code + i->to);
next_in_list:
  if (r[i->a + 1] == std::ssize(code_.lists[i->b])) GO_ON;
  budget_.spend();
  r[i->a] = code_.lists[i->b][r[i->a + 1]++];
  GO_TO(code + i->to);

emit_move:  if (emit_move(i->to, r[i->a], r, sink)) GO_ON; return false;
emit_split: if (emit_split(gather(i->to, {target_.data(), i->a}, r), sink)) GO_ON; return false;
emit_list:  if (emit_split(code_.lists[i->a], sink)) GO_ON; return false;
emit_run:   at = i; if (emit_run(code_.runs[i->to], r[i->a], r[i->b], sink)) GO_ON; return false;
stop:       return r[i->a] != 0;
#undef GO_ON
#undef GO_TO
}
// clang-format on

}  // namespace nimber

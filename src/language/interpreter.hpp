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

  // For expressions that do not use the position. These throw a Fault.
  std::int64_t number(const Node& node);
  WordSpan list(const Node& node);
  void set(const Node& variable, std::int64_t value);

  /// Turns a Fault into an InputError that shows the place, the position and the loop variables.
  [[noreturn]] void report(const Fault& fault, WordSpan position = {}) const;

 private:
  void assemble_moves();

  void enter(WordSpan position) {
    std::int64_t* numbers = code_.numbers.data();
    ++numbers[Bytecode::kPositionNumber];
    for (std::size_t i = 0; i < position.size(); ++i) numbers[coordinates_[i]] = position[i];
  }

  template <typename Sink>
  bool execute(Address start, Sink& sink);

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

template <typename Sink>
bool Interpreter::execute(Address start, Sink& sink) {
  const Instruction* const code = code_.instructions.data();
  std::int64_t* const r = code_.numbers.data();
  WordSpan* const lists = code_.lists.data();
  const Instruction* next = code + start;
  try {
    while (true) {
      const Instruction& now = *next++;
      const auto& [kind, op, to, a, b] = now;
      // clang-format off
      switch (kind) {
        case Code::add:         r[to] = checked::add(r[a], r[b]); break;
        case Code::subtract:    r[to] = checked::subtract(r[a], r[b]); break;
        case Code::multiply:    r[to] = checked::multiply(r[a], r[b]); break;
        case Code::divide:      r[to] = checked::divide(r[a], r[b]); break;
        case Code::modulo:      r[to] = checked::modulo(r[a], r[b]); break;
        case Code::shift_left:  r[to] = checked::shift_left(r[a], r[b]); break;
        case Code::shift_right: r[to] = checked::shift_right(r[a], r[b]); break;
        case Code::bit_and:     r[to] = r[a] & r[b]; break;
        case Code::bit_or:      r[to] = r[a] | r[b]; break;
        case Code::bit_xor:     r[to] = r[a] ^ r[b]; break;
        case Code::item:        r[to] = checked::item(lists[a], r[b]); break;
        case Code::copy:        r[to] = r[a]; break;
        case Code::of_numbers:  r[to] = checked::of_numbers(op, r[a], r[b]); break;
        case Code::of_list:     r[to] = checked::of_list(op, lists[a], r[b], budget_); break;
        case Code::to_list:
        case Code::append:      make_list(now); break;
        case Code::share_list:  lists[to] = lists[a]; break;

        case Code::jump:            next = code + to; break;
        case Code::jump_if_less:    if (r[a] < r[b]) next = code + to; break;
        case Code::jump_if_at_most: if (r[a] <= r[b]) next = code + to; break;
        case Code::jump_if_equal:   if (r[a] == r[b]) next = code + to; break;
        case Code::jump_if_unequal: if (r[a] != r[b]) next = code + to; break;
        case Code::next_in_range:
          if (r[a] >= r[b]) break;
          budget_.spend();
          ++r[a];
          next = code + to;
          break;
        case Code::next_in_list:
          if (r[a + 1] == std::ssize(lists[b])) break;
          budget_.spend();
          r[a] = lists[b][r[a + 1]++];
          next = code + to;
          break;
        case Code::call:  r[a] = std::exchange(next, code + to) - code; break;
        case Code::leave: next = code + r[a]; break;

        case Code::emit_move:  if (!sink.move(WordSpan(r + a, arity_), r[b])) return false; break;
        case Code::emit_split: if (!emit_split(WordSpan(r + a, to * arity_), sink)) return false; break;
        case Code::emit_list:  if (!emit_split(lists[a], sink)) return false; break;
        case Code::emit_run:   if (!emit_run(code_.runs[to], r[a], r[b], sink)) return false; break;
        case Code::stop:       return r[a] != 0;
        default:               __builtin_unreachable();
      }
      // clang-format on
    }
  } catch (Fault& fault) {
    locate(fault, static_cast<Address>(next - 1 - code));
    throw;
  }
}

}  // namespace nimber

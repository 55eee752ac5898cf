// A program's moves as the rest of nimber wants them: exact numbers, each move once, in the fixed order.
#pragma once

#include "core/generator.hpp"
#include "language/run/interpreter.hpp"

namespace nimber {

/// Throws LimitError for a coordinate that does not fit in 64 bits.
absl::InlinedVector<std::int64_t, 4> words_of(StateView position);

/// Of two moves to the same position, the one with the larger gain stays.
Generator<Move> ordered_moves(Interpreter& interpreter, StateView position, Side side, Budget& budget);
bool has_move(Interpreter& interpreter, StateView position, Side side);
/// With repeats.
std::int64_t count_listed(Interpreter& interpreter, StateView position, Side side);

/// The names that the rules give to the moves of one position. A move may have several.
class MoveNames {
 public:
  /// The interpreter must list named moves. Of a position with very many, only the first get their names.
  MoveNames(Interpreter& interpreter, StateView position, Side side, Budget& budget);

  [[nodiscard]] std::vector<std::string> of(const Move& move) const;

 private:
  /// By the gain and the sorted states that a move leaves.
  std::map<std::pair<Word, States>, std::vector<std::string>> names_;
};

/// The place of the first `require` that the position fails, if any.
std::optional<std::size_t> failed_requirement(Interpreter& interpreter, StateView position);

/// Whether the position is a `win if`.
bool is_won(Interpreter& interpreter, StateView position);

/// Whether it is a `draw if`.
bool is_drawn(Interpreter& interpreter, StateView position);

/// The move that leads to this single position, if any. A run of moves costs no more than one.
std::optional<Move> move_to_one(Interpreter& interpreter, StateView position, Side side, StateView target);

}  // namespace nimber

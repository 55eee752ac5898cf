// A program's moves as the rest of nimber wants them: exact numbers, each move once, in the fixed order.
#pragma once

#include <memory_resource>
#include <vector>

#include "core/rules.hpp"
#include "language/program.hpp"

namespace nimber {

/// Throws LimitError for a coordinate that does not fit in 64 bits.
absl::InlinedVector<std::int64_t, 4> words_of(NumberSpan position);

/// Of two moves to the same position, the one with the larger gain stays.
std::pmr::vector<Move> ordered_moves(Program& program, NumberSpan position, Budget& budget);

/// Whether the position is a `win if`.
bool is_won(Program& program, NumberSpan position);

/// Whether a move leads to this single position. A range of moves costs no more than one.
bool has_move_to(Program& program, NumberSpan position, NumberSpan target);

}  // namespace nimber

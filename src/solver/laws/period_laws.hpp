// The laws of a game on one heap that follow from a period.
#pragma once

#include "solver/laws/pattern.hpp"

namespace nimber {

/// Of the values and of who wins, or in misere play of just that.
Patterns laws_of_period(const GamePointer& game, bool misere, const ProvedPeriod& proof, Budget& budget);
/// Of who wins one heap, from a misere quotient that is whole.
Patterns laws_of_quotient_period(const GamePointer& game, Budget& budget);
/// Of the score and of who wins. In a partizan game, of who wins with Left and with Right as the mover, and
/// of the outcome. Empty unless the game has a window.
std::optional<Patterns> laws_of_window(const GamePointer& game, bool misere, Budget& budget);

/// The first law of one subject, if the game has a period. See `seek_period` and `steady_heap_of`.
std::optional<Law> period_law(const GamePointer& game, Quantity subject, bool misere, Budget& budget);

/// The period of the table's cells, if a short look finds one. Its theorem is empty if it only fits.
std::optional<ProvedPeriod> quick_period(Table& table, Budget& budget);

}  // namespace nimber

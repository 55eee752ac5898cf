// The periods of games on one heap that a theorem or a formula proves.
#pragma once

#include "games/game.hpp"

namespace nimber {

/// Whether `seek_period` could find one.
bool may_have_period(const Game& game, bool misere);

/// Of the values, or in misere play of who wins. It computes heaps until the period shows, but no further
/// than `last`, and goes on from there when it is called again.
std::optional<ProvedPeriod> seek_period(const Game& game, bool misere, std::size_t last = SIZE_MAX);

/// The same with a limited effort. Empty if that meets any limit.
std::optional<ProvedPeriod> look_for_period(const Game& game, bool misere, std::size_t last, Steps steps,
                                            Budget& budget);

}  // namespace nimber

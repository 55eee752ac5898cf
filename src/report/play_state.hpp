// All that the web page needs to show one turn of play, as JSON.
#pragma once

#include "core/output.hpp"
#include "play/match.hpp"

namespace nimber {

void write_play_state(const Position& position, const Advice& advice, std::string_view explanation,
                      Output& out, Budget& budget);

/// One move, as the play state lists them.
void write_move(const Position& position, const PlacedMove& move, Output& out, Budget& budget);

}  // namespace nimber

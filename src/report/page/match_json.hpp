// A game in progress, as the page shows it.
#pragma once

#include "core/output.hpp"
#include "play/match.hpp"
#include "solver/solve.hpp"

namespace nimber {

/// The moves that were made, the parts with their boards, and the first legal moves.
void write_match_json(const Match& match, Output& out, Budget& budget);

void write_advice_json(const Position& position, const Advice& advice, std::string_view explanation,
                       Output& out);

/// The answer, with the key of each move that it lists.
void write_playable_answer_json(const Answer& answer, Output& out, Budget& budget);

}  // namespace nimber

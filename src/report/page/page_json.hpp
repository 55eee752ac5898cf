// The answers that only the web page asks for.
#pragma once

#include "play/match.hpp"
#include "report/report.hpp"

namespace nimber {

/// The moves that were made, the parts with their boards, and the first legal moves.
void write_match_json(const Match& match, Output& out, Budget& budget);

void write_advice_json(const Position& position, const Advice& advice, std::string_view explanation,
                       Output& out);

/// The answer, with the `move_key` of each move that it lists.
void write_playable_answer_json(const Answer& answer, Output& out, Budget& budget);

/// A row for each position that exists: the text of its coordinates, its cell, and whether the mover loses.
void write_labelled_table_json(Table& table, Output& out);

/// Laws in the words of the command line, and with their automata to draw.
void write_shown_laws_json(const Finding& finding, const Notes& notes, Output& out);

}  // namespace nimber

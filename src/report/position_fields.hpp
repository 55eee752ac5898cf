// A cell's place in a table: its coordinates, or the fields of a position with lists.
#pragma once

#include "model/notation.hpp"
#include "report/json_writer.hpp"

namespace nimber {

/// "a, b = 3, 4", or "s = ++-".
std::string place_in_words(NumberSpan place, const Vocabulary& names);

/// A lone field stands for itself, and several are a list. A grid is a list of strings.
void write_place(WordSpan place, const Vocabulary& names, JsonWriter& json);

/// The same, with a number past 2^53 as a string.
void write_large_place(NumberSpan place, const Vocabulary& names, JsonWriter& json);

/// The key "mover", where it matters who moves.
void write_mover(std::optional<Side> mover, JsonWriter& json);

}  // namespace nimber

// The cells of a table, and their places: coordinates, or the fields of a position with lists.
#pragma once

#include "model/notation.hpp"
#include "report/json_writer.hpp"
#include "solver/table.hpp"

namespace nimber {

/// Visits each cell that is no gap, with its coordinates.
void each_cell(Table& table, auto visit) {
  Words at;
  table.each_run([&](Coordinates first, CellRun cells) {
    at.assign(first.begin(), first.end());
    for (const Cell cell : cells) {
      if (!cell.is_gap()) visit(Coordinates(at), cell);
      ++at.back();
    }
  });
}

/// The cell's word, its winner's name, or its digits.
std::string cell_text(const Table& table, Cell cell);

/// "a, b = 3, 4", or "s = ++-".
std::string place_in_words(NumberSpan place, const Vocabulary& names);

/// Writes one field as itself, and several as a list. A grid is a list of strings.
void write_place(WordSpan place, const Vocabulary& names, JsonWriter& json);

/// As `write_place`, but a number past 2^53 becomes a string.
void write_large_place(NumberSpan place, const Vocabulary& names, JsonWriter& json);

/// The key "mover", where it matters who moves.
void write_mover(std::optional<Side> mover, JsonWriter& json);

}  // namespace nimber

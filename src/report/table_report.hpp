// A table, its losing positions or its summary, in each format. Output streams as cells are computed.
#pragma once

#include <cstdint>

#include "core/output.hpp"
#include "solver/table.hpp"

namespace nimber {

enum class TableView : std::uint8_t { cells, losing, summary };
enum class TableFormat : std::uint8_t { text, list, csv, bfile };

/// Throws if both are asked for.
TableView table_view(bool losing, bool summary);

/// For the losing positions or a plot. Throws if something else was asked for.
Show numbers_in_place_of(Show show);

/// Empty unless its cells are for just one of two players who differ.
std::string note_on_mover(const Table& table);

/// `offset` is the first index of a b-file, in place of the usual one.
void write_table(Table& table, TableView view, TableFormat format, std::optional<std::int64_t> offset,
                 Output& out);
void write_table_json(Table& table, TableView view, const Notes& notes, Output& out);

}  // namespace nimber

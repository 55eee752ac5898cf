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

void write_table(Table& table, TableView view, TableFormat format, Output& out);
void write_table_json(Table& table, TableView view, Output& out);

/// For formats that hold only numbers: a winner is 1 for a win, 0 for a loss and 2 for a draw.
inline std::int64_t cell_as_number(Result result, std::int64_t cell) {
  return result == Result::winners && cell < 2 ? 1 - cell : cell;
}

/// "value", "winner" or "score".
std::string_view cell_name(Result result);

}  // namespace nimber

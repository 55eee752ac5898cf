// A table with all that the page needs to label it.
#pragma once

#include "core/output.hpp"
#include "solver/table.hpp"

namespace nimber {

/// A row for each position that exists: the text of its coordinates, its cell, and whether the mover loses.
void write_labelled_table_json(Table& table, Output& out);

}  // namespace nimber

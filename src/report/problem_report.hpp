// What `export` gives, and `judge` where it does not stream, as JSON.
#pragma once

#include "export/export.hpp"

namespace nimber {

void write_solution_json(const ExportedSolution& solution, Output& out);
void write_judged_json(std::string_view output, bool is_conjectured, const Notes& notes, Output& out);

}  // namespace nimber

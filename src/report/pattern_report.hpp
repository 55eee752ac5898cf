// A game's laws, and the test of a user's formula.
#pragma once

#include "core/output.hpp"
#include "solver/pattern.hpp"

namespace nimber {

void write_finding(const Finding& finding, Output& out);
void write_finding_json(const Finding& finding, const Notes& notes, Output& out);

}  // namespace nimber

// A game's laws, and the test of a user's formula.
#pragma once

#include "core/output.hpp"
#include "solver/laws/trial.hpp"

namespace nimber {

void write_finding(const Finding& finding, Output& out);
void write_finding_json(const Finding& finding, const Notes& notes, Output& out);

// The pieces of that text.
std::vector<const Law*> laws_to_show(const Patterns& patterns);
void write_law(const Law& law, const Domain& domain, Output& out);
/// On what has no law, or no proof.
void write_remarks(const Patterns& patterns, Output& out);

}  // namespace nimber

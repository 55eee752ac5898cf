// A game's laws, and the test of a user's formula.
#pragma once

#include "core/output.hpp"
#include "solver/pattern.hpp"

namespace nimber {

void write_patterns(const Patterns& patterns, Output& out);
void write_patterns_json(const Patterns& patterns, Output& out);

void write_trial(const Trial& trial, Output& out);
void write_trial_json(const Trial& trial, Output& out);

}  // namespace nimber

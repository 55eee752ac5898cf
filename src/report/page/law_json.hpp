// Laws as the page shows them: in the words of the command line, and with their automata to draw.
#pragma once

#include "core/output.hpp"
#include "solver/laws/trial.hpp"

namespace nimber {

void write_shown_laws_json(const Finding& finding, const Notes& notes, Output& out);

}  // namespace nimber

// The verdict on a position, for people and for programs.
#pragma once

#include "core/output.hpp"
#include "solver/solve.hpp"

namespace nimber {

void write_answer(const Answer& answer, Output& out, Budget& budget);
void write_answer_json(const Answer& answer, Output& out, Budget& budget);

}  // namespace nimber

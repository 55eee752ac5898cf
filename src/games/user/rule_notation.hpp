// How the positions of a rule file are typed, and what its moves are called.
#pragma once

#include "games/theory.hpp"
#include "language/program.hpp"

namespace nimber {

NotationPointer make_rule_notation(const std::string& name, const ProgramPointer& program, Budget& budget);

}  // namespace nimber

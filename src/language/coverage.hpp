// Finds a part of the rules that small positions never bring into play, so that no law is taken from them.
#pragma once

#include "core/budget.hpp"
#include "language/program.hpp"
#include "model/random_fields.hpp"

namespace nimber {

/// The part's place and text, if positions on the way to `reach` show one that those with numbers up to
/// `seen` do not. Empty if none is found. It tries samples of positions and of loops, so it can miss one.
std::string find_idle_part(const ProgramPointer& program, std::int64_t seen, NumberSpan reach,
                           Budget& budget);

/// The same for positions of any kind.
std::string find_idle_part(const ProgramPointer& program, Extent seen, Extent reach, Budget& budget);

}  // namespace nimber

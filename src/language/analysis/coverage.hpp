// Finds a part of the rules that small positions never bring into play, so that no law is taken from them.
#pragma once

#include "core/budget.hpp"
#include "language/form/program.hpp"
#include "model/random_fields.hpp"

namespace nimber {

/// Describes a part of the rules that acts on the way to `reach`, but not at positions with numbers up to
/// `seen`. Empty if none is found. Positions and loops are only sampled, so it can miss one.
std::string find_unused_rule(const ProgramPointer& program, std::int64_t seen, NumberSpan reach,
                             Budget& budget);

/// The same for positions of any kind.
std::string find_unused_rule(const ProgramPointer& program, Extent seen, Extent reach, Budget& budget);

}  // namespace nimber

// From a user's text to a Program.
#pragma once

#include <set>
#include <string>

#include "language/program.hpp"

namespace nimber {

/// Adds the names of the file's parameters to `parameters`, even if it then finds an error.
ProgramPointer compile_rules(RuleSource source, const Settings& settings, std::set<std::string>& parameters,
                             ListReader& lists, Budget& budget);

/// A program that is one formula, whose result is a number.
ProgramPointer compile_formula(RuleSource source, const Vocabulary& vocabulary, Budget& budget);

/// A program whose formulas are the fields of a position. Its coordinates are the names in it
/// that are no constants.
ProgramPointer compile_position(const RuleSource& source, const Vocabulary& vocabulary, Budget& budget);

}  // namespace nimber

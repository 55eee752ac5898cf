// From a user's text to a Program.
#pragma once

#include <set>
#include <string>

#include "language/form/program.hpp"

namespace nimber {

/// Adds the names of the file's parameters to `parameters`, even if it then finds an error.
ProgramPointer compile_rules(RuleSource source, const Settings& settings, std::set<std::string>& parameters,
                             ListReader& lists, Budget& budget);

/// A number is one word. A parameter without words is left open as a variable, so the program cannot run.
using ParameterValues = std::map<std::string, std::optional<Words>>;

/// The same game for other values of some parameters, without its start and its problem.
std::shared_ptr<Program> with_parameters(const Program& rules, const ParameterValues& values, Budget& budget);

/// A program that is one formula, whose result is a number.
ProgramPointer compile_formula(RuleSource source, const Vocabulary& vocabulary, Budget& budget);

/// The same for a result of any type.
ProgramPointer compile_expression(RuleSource source, const Vocabulary& vocabulary, Budget& budget);

/// A program whose formulas are the fields of a position, such as (n, 2 * n). Each name in it that is not a
/// constant becomes a coordinate.
ProgramPointer compile_position(const RuleSource& source, const Vocabulary& vocabulary, Budget& budget);

}  // namespace nimber

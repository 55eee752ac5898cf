// From a rule file's statements to its problem.
#pragma once

#include "language/form/problem_program.hpp"
#include "language/front/name_use.hpp"

namespace nimber {

bool is_problem_statement(const syntax::Statement& statement);

/// The names that only a case can give a value to. Empty if the file states no problem.
NameUse::Names case_names(std::span<const syntax::Statement> statements);

/// The statements are those of the game's own source, and the game must outlive the problem.
std::shared_ptr<const ProblemProgram> compile_problem(const Program& game,
                                                      std::span<const syntax::Statement> statements,
                                                      Budget& budget);

}  // namespace nimber

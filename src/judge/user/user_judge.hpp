// Answers the input of a rule file's problem.
#pragma once

#include "core/files.hpp"
#include "judge/user/user_problem.hpp"

namespace nimber {

struct JudgeOptions {
  /// Whether an answer may rest on a law that is not proved.
  bool conjectures = false;
  /// The time limit holds for each case, and not for all together.
  bool limits_each_case = false;
  /// Is told once of an input outside its limits, and once of a law that answers rest on.
  std::function<void(std::string_view)> on_note;
  /// What the front end calls `conjectures`, for an error to name.
  std::string_view conjecture_option = "conjecture";
};

/// Says whether any answer was conjectured.
bool judge(UserProblem& problem, const JudgeOptions& options, const Source& input, Output& out);

}  // namespace nimber

// Answers the input of a problem.
#pragma once

#include <functional>

#include "core/files.hpp"
#include "core/output.hpp"
#include "problems/laws/case_laws.hpp"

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
  /// The limits are only for `check`. Any natural number is taken, without a note.
  bool ignores_limits = false;
};

/// A law that is given answers all cases that it can. Says whether any answer was conjectured.
bool judge(Problem& problem, std::unique_ptr<CaseLaw> law, const JudgeOptions& options, const Source& input,
           Output& out);

}  // namespace nimber

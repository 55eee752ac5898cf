// A solution to a rule file's problem, as C++17 that stands alone.
#pragma once

#include "judge/user/user_problem.hpp"

namespace nimber {

struct ExportedSolution {
  std::string source;
  /// False if the solution searches.
  bool is_by_law;
  bool is_proved;
  std::vector<std::string> notes{};
};

ExportedSolution export_solution(UserProblem& problem);

}  // namespace nimber

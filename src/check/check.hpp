// Hunts for the smallest input on which a user's solution to a judge problem is wrong.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "check/runner.hpp"
#include "judge/problem.hpp"
#include "solver/solve.hpp"

namespace nimber {

struct CheckOptions {
  /// Empty if inputs are only to be kept.
  std::vector<std::string> command;
  std::uint64_t seed = 1;
  std::optional<std::string> keep_in{};
  /// 0 for no limit. By default a run has 3 s, and up to 10 s as inputs grow.
  std::optional<double> seconds_per_run{};
};

struct CheckFailure {
  /// The run exited if the fault is a wrong answer.
  Run run;
  std::string input;
  std::string expected;
};

/// nimber's own answer to the case that went wrong.
struct CaseAnalysis {
  Answer answer;
  bool misere;
};

struct CheckResult {
  bool has_program = false;
  std::size_t inputs = 0;
  std::size_t cases = 0;
  std::optional<CheckFailure> failure{};
  std::optional<CaseAnalysis> analysis{};
  /// What went wrong only on inputs beyond the problem's known limits.
  std::vector<std::string> remarks{};
};

CheckResult check(const Problem& problem, const CheckOptions& options, Budget& budget);

}  // namespace nimber

// Hunts for the smallest input on which a user's solution to a judge problem is wrong.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "platform/runner.hpp"
#include "problems/laws/case_laws.hpp"
#include "solver/solve.hpp"

namespace nimber {

struct CheckOptions {
  /// Empty if inputs are only to be kept.
  std::vector<std::string> command;
  std::uint64_t seed = 1;
  std::optional<std::string> keep_in{};
  /// 0 for no limit. By default a run has 3 s, and up to 10 s as inputs grow.
  std::optional<double> seconds_per_run{};
  /// Whether the right answers may come from a law that is not proved.
  bool conjectures = false;
};

struct CheckFailure {
  /// For a wrong answer, its ending is `exited`.
  Run run;
  std::string input;
  /// Empty if the input was run only for crashes and time.
  std::optional<std::string> expected;
};

/// nimber's own answer to the case that went wrong.
struct CaseAnalysis {
  Answer answer;
  bool misere;
};

/// What the verdict on a rule file's problem rests on.
struct CheckBasis {
  /// How large the cases were that had an exact answer, in words.
  std::string exact_extent;
  std::optional<Premise> premise{};
  /// A law was asked for, and this is why none was used.
  std::string why_no_law{};
  /// The cases that were made but had no answer in reach, and the input of the smallest.
  std::size_t out_of_reach = 0;
  std::string least_out_of_reach{};
};

struct CheckResult {
  bool has_program = false;
  std::size_t inputs = 0;
  std::size_t cases = 0;
  /// Further inputs, whose answers are out of reach.
  std::size_t unanswered = 0;
  std::optional<CheckFailure> failure{};
  std::optional<Case> failed_case{};
  std::optional<CheckBasis> basis{};
  std::optional<CaseAnalysis> analysis{};
  /// What went wrong only on inputs beyond the problem's known limits.
  std::vector<std::string> remarks{};
};

/// A law that is given answers the cases that the search does not reach. Throws Refuted if that law is wrong.
CheckResult check(Problem& problem, std::unique_ptr<CaseLaw> law, const CheckOptions& options);
/// Tries a few inputs of a problem whose limits are wider than are known to hold. Gives a remark on a
/// failure.
std::optional<std::string> check_beyond_limits(Problem& wider, const CheckOptions& options);

}  // namespace nimber

// The main function of a solution: it reads each case, asks how that comes out, and prints the output.
#pragma once

#include "export/case_bounds.hpp"
#include "export/function_writer.hpp"
#include "judge/user/user_problem.hpp"

namespace nimber::cpp {

class MainWriter {
 public:
  MainWriter(UserProblem& problem, const CaseBounds& bounds, Names& names, Width& width);

  /// `decide` adds the statements between the input and the output, and calls `give` for each Given.
  std::string source(absl::FunctionRef<void()> decide);

  /// Declares a variable such as `win` with this value, if the output uses it.
  void give(Given given, const std::string& value, Bounds bounds = {0, Bounds::kLongest});

  /// The body of the loop over the cases.
  FunctionWriter out;

 private:
  void add_reading(std::size_t first, std::size_t end);
  void add_output(const std::vector<OutputChoice>& line);
  std::string printed(const Node& text);

  const ProblemProgram& layout_;
  Names& names_;
  std::vector<std::string> inputs_;
};

}  // namespace nimber::cpp

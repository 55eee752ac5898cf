// The main function of a solution: it reads each case, asks how that comes out, and prints the output.
#pragma once

#include "problems/export/case_bounds.hpp"
#include "problems/export/cpp/function_writer.hpp"
#include "problems/problem.hpp"

namespace nimber::cpp {

class MainWriter {
 public:
  /// Gives the expression for one thing about a position.
  using Answer = std::function<std::string(Given)>;
  /// May first add statements.
  using Ask = absl::FunctionRef<Answer(const Query&)>;

  MainWriter(Problem& problem, const CaseBounds& bounds, Names& names, Width& width);

  /// The body of the loop over the cases.
  FunctionWriter& out() { return each_; }
  /// Adds a statement as soon as this input has been read: once, if that comes before the cases.
  void add_after_input(std::size_t input, std::string statement) {
    after_input_ = {input, std::move(statement)};
  }
  /// `numbers` are the bounds of a value or a score.
  std::string source(Ask ask, const Bounds& numbers);

  /// Whether some function of the solution may call itself.
  bool recurses;

 private:
  void add_reading(FunctionWriter& out, std::size_t first, std::size_t end);
  void add_list_reading(FunctionWriter& out, std::size_t input);
  void add_output(std::span<const OutputLine::Choice> choices, bool is_one_of);
  std::string printed(const Node& text);

  const ProblemProgram& layout_;
  Names& names_;
  /// What comes before that loop.
  FunctionWriter once_;
  FunctionWriter each_;
  std::vector<std::string> inputs_;
  std::optional<std::pair<std::size_t, std::string>> after_input_;
};

}  // namespace nimber::cpp

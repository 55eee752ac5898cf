// The main function of a solution in Python, and what stands around it.
#pragma once

#include "language/form/problem_program.hpp"
#include "problems/export/python/expression_writer.hpp"

namespace nimber::python {

bool is_reserved(std::string_view name);

class MainWriter {
 public:
  /// Gives the expression for one thing about a position.
  using Ask = absl::FunctionRef<Expression(const Query&, Given)>;

  MainWriter(const ProblemProgram& layout, Names& names, Budget& budget);

  /// The body of the loop over the cases.
  FunctionWriter& out() { return each_; }
  /// Adds a statement as soon as this input has been read: once, if that comes before the cases.
  void add_after_input(std::size_t input, std::string statement) {
    after_input_ = {input, std::move(statement)};
  }
  /// The whole program, with the functions that it asks. `recurses` says whether one of those may call
  /// itself.
  std::string source(const std::string& functions, bool recurses, Ask ask);

 private:
  void add_reading(FunctionWriter& out, std::size_t first, std::size_t end);
  void add_output(const OutputLine& line);

  const ProblemProgram& layout_;
  FunctionWriter once_;
  FunctionWriter each_;
  std::vector<std::string> inputs_;
  std::optional<std::pair<std::size_t, std::string>> after_input_;
};

}  // namespace nimber::python

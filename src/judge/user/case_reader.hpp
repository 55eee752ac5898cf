// Reads the cases of a rule file's problem. Any white space may part the words, as with std::cin.
#pragma once

#include "judge/number_reader.hpp"
#include "judge/user/case_frame.hpp"

namespace nimber {

class UserCaseReader {
 public:
  UserCaseReader(CaseFrame& frame, Source input, Budget& budget);

  /// The next case, or null after the last. The frame is then at it, and its storage is used again.
  const Case* next();

  [[nodiscard]] std::size_t line() const { return in_.line(); }

  /// How the input first went outside its limits, with the line; empty if it has not.
  [[nodiscard]] const std::string& first_breach() const { return first_breach_; }
  /// Whether the last case meets the limits, apart from those that `CaseFrame::limits` may leave open.
  [[nodiscard]] bool meets_limits() const { return meets_limits_; }

 private:
  const Case* finish();
  void read(std::size_t input, bool may_close);
  void read_row(const InputField& field, const FieldLimits& limits, Numbers& items);
  void check_limits(std::size_t input);
  void note_breach(bool is_only_too_large, absl::FunctionRef<std::string()> message);

  CaseFrame& frame_;
  const ProblemProgram& layout_;
  NumberReader in_;
  Budget& budget_;
  Case case_;
  /// For each input, as an error names one of its words.
  std::vector<std::string> nouns_;
  std::size_t cases_left_ = 1;
  std::string first_breach_;
  bool meets_limits_ = true;
};

}  // namespace nimber

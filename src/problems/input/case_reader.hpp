// Reads the cases of a problem into its frame. Any white space may part the words, as with std::cin.
#pragma once

#include "problems/cases/case_frame.hpp"
#include "problems/input/number_reader.hpp"

namespace nimber {

class CaseReader {
 public:
  /// With `ignores_limits`, any natural number is taken.
  CaseReader(CaseFrame& frame, Source input, bool ignores_limits);

  /// Puts the frame at the next case. False after the last.
  bool next();
  /// The numbers of the next cases, as far as they are at hand, for a problem whose cases have nothing else.
  [[nodiscard]] WordSpan peek(std::size_t most_cases) const;
  void skip(std::size_t cases);

  [[nodiscard]] std::size_t line() const { return in_.line(); }
  [[nodiscard]] std::size_t words_read() const { return in_.words_read(); }
  /// How the input first went outside its limits, with the line; empty if it has not.
  [[nodiscard]] const std::string& first_breach() const { return first_breach_; }
  /// Whether the last case meets the limits, apart from those that `CaseFrame::limits` may leave open.
  [[nodiscard]] bool meets_limits() const { return meets_limits_ && shared_meet_limits_; }

 private:
  /// What can be worked out once for each input.
  struct Plan {
    /// How an error names one of its words.
    std::string noun;
    /// If its limits are just one range of constants.
    std::optional<std::pair<Word, Word>> range{};
  };

  void read_shared();
  bool finish();
  void read(std::size_t input, bool may_close);
  void read_lines(std::size_t input, bool may_close);
  Word read_number(std::size_t input, std::size_t place);
  void read_numbers(std::size_t input, std::size_t count);
  void read_text(std::size_t input);
  Word size_of(std::size_t input, std::size_t level, bool may_close);
  void check_limits(std::size_t input);
  void check_items(std::size_t input);
  void note_breach(bool is_only_too_large, absl::FunctionRef<std::string()> message);

  CaseFrame& frame_;
  const ProblemProgram& layout_;
  NumberReader in_;
  bool ignores_limits_;
  std::vector<Plan> plans_;
  std::size_t cases_left_ = 1;
  std::string first_breach_;
  bool meets_limits_ = true;
  // Of the inputs that come before the cases.
  bool shared_meet_limits_ = true;
  bool shared_are_short_ = true;
  std::size_t shared_large_numbers_ = 0;
};

}  // namespace nimber

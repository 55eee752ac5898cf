// The reasons for a verdict, as lines of text.
#pragma once

#include <string>

#include "core/text.hpp"

namespace nimber {

class Explanation {
 public:
  /// Long lists are cut to about this many lines.
  static constexpr std::size_t kMostRows = 16;

  /// A line of prose, which is translated.
  template <typename... Arguments>
  void say(fmt::format_string<Arguments...> message, Arguments&&... arguments) {
    text_ += tr(message, std::forward<Arguments>(arguments)...) + '\n';
  }

  /// A line of symbols, which is not translated.
  template <typename... Arguments>
  void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    text_ += fmt::format(format, std::forward<Arguments>(arguments)...) + '\n';
  }

  /// Calls `row` for the first few of `count` rows, and adds a line that counts the rest.
  template <typename Row>
  void rows(std::size_t count, Row row) {
    for (std::size_t i = 0; i < std::min(count, kMostRows); ++i) row(i);
    more_than_shown(count);
  }

  /// Ends a list that shows its first `shown` rows.
  void more_than_shown(const Integer& count, std::size_t shown = kMostRows) {
    if (count > shown) say("  ... and {} more", count - shown);
  }

  /// The numbers in binary columns, above a line with a digit for each column: its sum modulo `modulus`.
  void binary_columns(NumberSpan numbers, std::size_t modulus);

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;
};

}  // namespace nimber

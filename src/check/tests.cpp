#include "check/tests.hpp"

#include <absl/strings/str_split.h>

namespace nimber {

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines = absl::StrSplit(text, '\n');
  for (std::string& line : lines) absl::StripTrailingAsciiWhitespace(&line);
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

std::string in_a_line(const std::string& text) {
  return quote(fmt::to_string(fmt::join(lines_of(text), " / ")));
}

void keep_at_most(std::size_t most, Input& cases, Dice& dice) {
  if (cases.size() <= most) return;
  for (std::size_t i = most * 2 / 3; i < most; ++i)
    std::swap(cases[i], cases[i + dice.below(static_cast<std::int64_t>(cases.size() - i))]);
  cases.resize(most);
}

std::optional<std::size_t> Tests::right_lines(const Case& /*one*/, const std::string& expected,
                                              std::span<const std::string> got) {
  // A line of the output may be blank, and those at its end have been dropped.
  std::vector<std::string> right = lines_of(expected + '.');
  right.pop_back();
  for (std::size_t i = 0; i < right.size(); ++i) {
    if (right[i] != (i < got.size() ? got[i] : "")) return std::nullopt;
  }
  return right.size();
}

}  // namespace nimber

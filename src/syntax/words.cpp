#include "syntax/words.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace nimber {

std::string digits_of_whole_float(std::string_view word) {
  constexpr std::size_t kExactDigits = 15;
  const std::size_t point = word.find('.');
  if (point == 0 || point == std::string_view::npos) return "";
  const std::size_t exponent = std::min({word.find("e+"), word.find("E+"), word.size()});
  std::size_t shift = 0;
  if (exponent < word.size()) {
    const bool is_read = std::from_chars(word.begin() + exponent + 2, word.end(), shift).ptr == word.end();
    if (!is_read || exponent <= point + shift || shift > kExactDigits) return "";
  }
  const std::string_view fraction = word.substr(point + 1, exponent - point - 1);
  if ((fraction.size() == 3 && exponent == word.size()) || point + shift > kExactDigits ||
      fraction.find_first_not_of('0', shift) != std::string_view::npos)
    return "";
  return std::string(word.substr(0, point)).append(fraction.substr(0, shift));
}

bool has_number(std::string_view text) {
  bool is_in_name = false;
  for (const char c : text) {
    if (is_digit(c) && !is_in_name) return true;
    is_in_name = is_letter(c) || c == '_' || is_digit(c);
  }
  return false;
}

bool is_meant_as_number(std::string_view word) {
  if (std::ranges::all_of(word, is_digit)) return !word.empty();
  // What programs and people write where a number is missing must not pass for a title.
  static constexpr std::array<std::string_view, 11> kMissing{"nan", "na", "n/a", "null",    "none",   "inf",
                                                             "-",   "?",  "tbd", "unknown", "missing"};
  if (word.size() <= 7 && std::ranges::count(kMissing, lower_case(word)) > 0) return true;
  if (word.starts_with('#'))
    return word.size() > 1 && (word.ends_with('!') || word.ends_with('?') || word == "#N/A");
  if (word.starts_with('-') || word.starts_with('+') || word.starts_with('.')) word.remove_prefix(1);
  // The last bytes are those of no-break spaces.
  return !word.empty() && is_digit(word[0]) && std::ranges::count(word, '-') <= 1 &&
         word.find_first_not_of("0123456789.,_' eE^*+-\u00A0\u202F\u2009") == std::string_view::npos;
}

}  // namespace nimber

#include "syntax/words.hpp"

#include <algorithm>
#include <array>

namespace nimber {

bool is_meant_as_number(std::string_view word) {
  if (std::ranges::all_of(word, is_digit)) return !word.empty();
  // What programs write where a number is missing must not pass for a title.
  static constexpr std::array<std::string_view, 7> kMissing{"nan", "na", "n/a", "null", "none", "inf", "-"};
  if (word.size() <= 4 && std::ranges::count(kMissing, lower_case(word)) > 0) return true;
  if (word.starts_with('#'))
    return word.size() > 1 && (word.ends_with('!') || word.ends_with('?') || word == "#N/A");
  if (word.starts_with('-') || word.starts_with('+') || word.starts_with('.')) word.remove_prefix(1);
  // The last bytes are those of no-break spaces.
  return !word.empty() && is_digit(word[0]) && std::ranges::count(word, '-') <= 1 &&
         word.find_first_not_of("0123456789.,_' eE^*+-\u00A0\u202F\u2009") == std::string_view::npos;
}

}  // namespace nimber

// A line of a list, as its words and what stands between them.
#pragma once

#include <string_view>

#include "core/text.hpp"
#include "syntax/characters.hpp"

namespace nimber {

struct ListWord {
  /// Without its quotation marks, if it had any.
  std::string_view text;
  /// The separators and brackets before it.
  std::string_view gap;
};

inline bool separates(char c) {
  return is_space(c) || c == ',' || c == ';' || opens_list(c) || closes_list(c);
}

inline bool is_zero_padded(std::string_view word) {
  return word.size() > 1 && word[0] == '0' && is_digit(word[1]);
}

/// The length of the quoted text at the start, with both marks. A doubled mark stands for itself, as in CSV.
inline std::size_t quoted_length(std::string_view text) {
  std::size_t end = 0;
  do {
    end = text.find('"', end + 1) + 1;
    if (end == 0) throw InputError(tr("a quotation mark is not closed"));
  } while (end < text.size() && text[end] == '"');
  return end;
}

/// Visits the words, and gives the gap after the last.
template <typename Visit>
std::string_view each_word(std::string_view line, Visit visit) {
  while (true) {
    std::size_t start = 0;
    while (start < line.size() && !is_digit(line[start]) && separates(line[start])) ++start;
    if (start == line.size()) return line;
    std::size_t end = start;
    if (line[start] == '"') {
      end += quoted_length(line.substr(start));
      visit(ListWord{trim(line.substr(start + 1, end - start - 2)), line.substr(0, start)});
    } else {
      while (end < line.size() && (is_digit(line[end]) || !separates(line[end]))) ++end;
      visit(ListWord{line.substr(start, end - start), line.substr(0, start)});
    }
    line.remove_prefix(end);
  }
}

/// The digits of a whole number that a program wrote as a float: "12.0", "1.4E+01", or NumPy's
/// "1.200000000000000000e+01". Empty for any other word. That includes 1.000, which may be a thousand,
/// and 1.23E+11, which may be rounded.
std::string digits_of_whole_float(std::string_view word);

/// Whether the text holds a number. Digits at the end of a name, as in int32, do not count.
bool has_number(std::string_view text);

/// Whether a word is meant as a number, a range or an edge, though it may be a wrong one. A date is not.
bool is_meant_as_number(std::string_view word);

}  // namespace nimber

// The characters of lists, and their other forms on East Asian keyboards and in word processors.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace nimber {

inline bool opens_list(char c) { return c == '[' || c == '(' || c == '{'; }
inline bool closes_list(char c) { return c == ']' || c == ')' || c == '}'; }

/// Turns full-width characters, list commas and wide or no-break spaces into ASCII, and gives the new length.
/// A no-break space that may mark thousands stays, so that the error can name it.
/// Unicode's own folding, NFKC, is of no use here: it would turn 10² into 102.
std::size_t make_plain(std::span<char> text);

inline std::string in_plain_characters(std::string_view text) {
  std::string plain(text);
  plain.resize(make_plain(plain));
  return plain;
}

/// Whether the text opens with three digits and no more, as after a thousands mark.
bool opens_with_three_digits(std::string_view text);

/// Pairs the brackets of a list.
class Brackets {
 public:
  /// Takes any character. Throws InputError for a bracket that closes the wrong one, or none.
  void pass(char c);
  void expect_all_closed() const;

 private:
  std::string open_;
};

}  // namespace nimber

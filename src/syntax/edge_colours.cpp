#include "syntax/edge_colours.hpp"

#include "core/text.hpp"

namespace nimber {

ColourMarks take_colour_marks(std::span<char> text, Budget& budget) {
  constexpr std::string_view kLetters = "LlBbRrEeGg";
  ColourMarks marks(&budget);
  const std::string_view all(text.data(), text.size());
  for (std::size_t at = all.find_first_of(kLetters); at != std::string_view::npos;
       at = all.find_first_of(kLetters, at + 1)) {
    const bool ends_word = at + 1 == all.size() || is_space(all[at + 1]) ||
                           std::string_view(",;\"')]}").find(all[at + 1]) != std::string_view::npos;
    const std::size_t digit =
        at == 0 || !ends_word ? std::string_view::npos : all.find_last_not_of(" \t,;\"'", at - 1);
    if (digit == std::string_view::npos || !is_digit(all[digit])) continue;
    const std::size_t letter = kLetters.find(all[at]);
    marks[&all[digit] + 1] = letter < 4   ? Colour(Side::left)
                             : letter < 6 ? Colour(Side::right)
                                          : std::nullopt;
    text[at] = ' ';
  }
  return marks;
}

}  // namespace nimber

#include "syntax/edge_colours.hpp"

#include <vector>

#include "core/text.hpp"

namespace nimber {
namespace {

constexpr std::string_view kColourLetters = "LlBbRrEeGg";

/// Where the number ends that this letter follows as a word of its own, or npos.
std::size_t end_of_number_before(std::string_view text, std::size_t letter) {
  const std::string_view next = text.substr(letter + 1, 1);
  if (letter == 0 || !(next.empty() || is_space(next[0]) || next.find_first_of(",;\"')]}") == 0))
    return std::string_view::npos;
  const std::size_t digit = text.find_last_not_of(" \t,;\"'", letter - 1);
  return digit != std::string_view::npos && is_digit(text[digit]) ? digit + 1 : std::string_view::npos;
}

}  // namespace

ColourMarks take_colour_marks(std::span<char> text, absl::FunctionRef<void(std::string)> note,
                              Budget& budget) {
  const std::string_view all(text.data(), text.size());
  std::pmr::vector<std::size_t> letters(&budget);
  for (std::size_t at = 0; at < all.size(); ++at) {
    if (is_letter(all[at]) && end_of_number_before(all, at) != std::string_view::npos) letters.push_back(at);
  }
  const auto is_colour = [&](std::size_t at) {
    return kColourLetters.find(all[at]) != std::string_view::npos;
  };
  const bool are_names = !std::ranges::all_of(letters, is_colour);
  if (are_names &&
      std::ranges::any_of(letters, [&](std::size_t at) { return all[at] == 'L' || all[at] == 'R'; }))
    note(tr("letters that stand apart were not read as colours, since some are none of L, B, R, E and G"));
  ColourMarks marks(&budget);
  for (const std::size_t at : letters) {
    const std::size_t end = end_of_number_before(all, at);
    if (!is_colour(at) || (are_names && end != at)) continue;
    const std::size_t letter = kColourLetters.find(all[at]);
    marks[&all[end]] = letter < 4 ? Colour(Side::left) : letter < 6 ? Colour(Side::right) : std::nullopt;
    text[at] = ' ';
  }
  return marks;
}

}  // namespace nimber

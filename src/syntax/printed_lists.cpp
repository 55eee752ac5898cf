#include "syntax/printed_lists.hpp"

#include <algorithm>

#include "syntax/words.hpp"

namespace nimber {
namespace {

void blank(DataFile& file, std::string_view part) {
  const std::span characters(&file.text[static_cast<std::size_t>(part.data() - file.text.data())],
                             part.size());
  std::ranges::replace_if(characters, [](char c) { return c != '\n'; }, ' ');
}

}  // namespace

void remove_code_around_list(DataFile& file) {
  if (!file.may_have("([{")) return;
  const std::string_view text = file.text;
  const std::size_t end = text.find_first_of(")]}");
  const std::size_t start = end == std::string_view::npos ? end : text.find_last_of("([{", end);
  if (start == std::string_view::npos || !has_number(text.substr(start, end - start))) return;
  if (has_number(text.substr(0, start)) || has_number(text.substr(end))) return;
  // A title such as "Prices (2024)" is no code.
  if (text[start] == '(' && text.substr(0, start).ends_with(' ') &&
      text.substr(0, start).find('=') == std::string_view::npos)
    return;
  blank(file, text.substr(0, start));
  blank(file, text.substr(end + 1));
}

void remove_line_places(DataFile& file) {
  if (!file.may_have("]")) return;
  std::size_t first = 0;
  file.each_line(1, [&](std::string_view line, std::size_t number) {
    line = trim(line);
    if (line.starts_with("[,1]")) return blank(file, line);
    if (first == 0 && !line.starts_with("[1] ") && !line.starts_with("[1,] ")) return;
    const std::size_t end = line.find_first_not_of("0123456789,", 1);
    if (line[0] != '[' || end == std::string_view::npos || line[end] != ']') return;
    if (const std::string_view rest = trim(line.substr(end + 1)); rest.empty() || opens_list(rest[0])) return;
    if (first == 0)
      file.note(first = number, tr("{} was read as R's mark of a place; to have it read, remove its brackets",
                                   quote(line.substr(0, end + 1))));
    blank(file, line.substr(0, end + 1));
  });
}

}  // namespace nimber

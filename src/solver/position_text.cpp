#include "solver/position_text.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "syntax/characters.hpp"

namespace nimber {
namespace {

/// A "+" that touches other text joins two parts only before a game: 1e9+7 is a number.
bool starts_game(std::string_view text) {
  if (text.empty() || !is_digit(text[0])) return true;
  return text.substr(1).starts_with('!') ||
         (text.substr(1).starts_with('.') && !text.substr(1).starts_with(".."));
}

/// The length of the first word: up to white space or a joining "+", outside brackets and quotes.
std::size_t word_length(std::string_view text, bool is_path) {
  int depth = 0;
  bool in_quotes = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') in_quotes = !in_quotes;
    if (in_quotes) continue;
    is_path = is_path || c == '@';
    if (!is_path || c == '[' || c == ']') depth += opens_list(c) ? 1 : closes_list(c) ? -1 : 0;
    if (depth <= 0 && (is_space(c) || (c == '+' && !is_path && starts_game(text.substr(i + 1))))) return i;
  }
  return text.size();
}

/// A file's name keeps its characters.
void append_in_plain_characters(std::string_view text, std::pmr::string& plain) {
  while (!text.empty()) {
    const std::string_view word = text.substr(0, std::max<std::size_t>(word_length(text, true), 1));
    const std::size_t start = plain.size();
    const std::size_t path = is_rule_file(word) ? 0 : std::min(word.find('@'), word.size());
    plain += word.substr(0, path);
    plain.resize(start + make_plain({plain.data() + start, path}));
    plain += word.substr(path);
    text.remove_prefix(word.size());
  }
}

/// Where the name ends in "Nim(3,4)", "nim,3,4" or "bash:3(10)"; the word's length if it is only a name.
std::size_t name_length(std::string_view word) {
  if (word.empty() || is_rule_file(word) || starts_numbers(word)) return word.size();
  if (word[0] == '"') return std::min(word.find('"', 1), word.size() - 1) + 1;
  const std::size_t colon = word.find(':');
  // A code such as 0.[3] has square brackets of its own.
  const bool is_code = word.substr(0, 3).find('.') != std::string_view::npos && !is_letter(word[0]);
  const std::size_t end = word.find_first_of(is_code ? "({,;" : "({[,;");
  if (end == 0 || end < colon || colon == std::string_view::npos)
    return end == 0 ? word.size() : std::min(end, word.size());
  const std::size_t bracket = word.find('(', colon + 2);
  const bool follows_number =
      bracket != std::string_view::npos && is_digit(word[bracket - 1]) && word[colon + 1] != '@';
  return follows_number ? bracket : word.size();
}

}  // namespace

bool is_rule_file(std::string_view word) {
  if (word.ends_with('"')) word.remove_suffix(1);
  const auto ends_in = [&](std::string_view ending) {
    return word.size() >= ending.size() && lower_case(word.substr(word.size() - ending.size())) == ending;
  };
  // Notepad adds ".txt", and Windows hides it.
  return (ends_in(".game") || (ends_in(".game.txt") && word[0] != '@')) &&
         word.find(":@") == std::string_view::npos;
}

bool starts_numbers(std::string_view word) {
  return word[0] == '@' ||
         (!is_rule_file(word) && (opens_list(word[0]) || (is_digit(word[0]) && !starts_game(word))));
}

std::string_view without_padding(std::string_view line) {
  bool in_quotes = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '"') in_quotes = !in_quotes;
    if (line[i] == '#' && !in_quotes && (i == 0 || is_space(line[i - 1]))) line = line.substr(0, i);
  }
  line = trim(line.substr(0, line.find_last_not_of(",; \t") + 1));
  const bool is_one_cell = line.starts_with('"') && line.find('"', 1) == line.size() - 1;
  return is_one_cell && !is_rule_file(line) ? line.substr(1, line.size() - 2) : line;
}

PositionText::PositionText(std::string_view text, Budget& budget) : parts(1, &budget), text_(&budget) {
  text_.reserve(text.size());
  append_in_plain_characters(text, text_);
  for (std::string_view rest = trim(text_); !rest.empty(); rest = trim(rest)) {
    budget.spend();
    if (rest[0] == '+' && (rest.size() == 1 || starts_game(rest.substr(1)))) {
      parts.emplace_back();
      rest.remove_prefix(1);
      continue;
    }
    const bool is_name = parts.back().empty();
    const bool is_path = is_name && is_rule_file(rest.substr(0, word_length(rest, true)));
    std::string_view word = rest.substr(0, word_length(rest, is_path));
    if (is_name) word = word.substr(0, name_length(word));
    const bool is_quoted_name =
        is_name && word.size() > 2 && word[0] == '"' && word.back() == '"' && !is_rule_file(word);
    parts.back().push_back(is_quoted_name ? word.substr(1, word.size() - 2) : word);
    rest.remove_prefix(word.size());
    if (is_name && (rest.starts_with(',') || rest.starts_with(';'))) {
      // In "nim,100,200" the commas part cells, and cannot mark thousands.
      const auto cells = text_.begin() + (rest.data() - text_.data());
      const std::size_t length = word_length(rest, false);
      if (rest.substr(0, length).find_first_of("@\"") == std::string_view::npos)
        std::replace(cells, cells + static_cast<std::ptrdiff_t>(length), ',', ';');
      rest.remove_prefix(1);
    }
  }
}

}  // namespace nimber

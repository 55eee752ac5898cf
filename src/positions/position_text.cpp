#include "positions/position_text.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "positions/catalogue.hpp"
#include "syntax/characters.hpp"
#include "values/partizan/spelling.hpp"

namespace nimber {
namespace {

constexpr std::size_t kLongestPath = 4096;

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

/// The length of the first word in a game with strings. Only quotes and a list's brackets hold white space.
std::size_t text_word_length(std::string_view text) {
  const bool is_list = text.substr(is_setting(text) ? text.find('=') + 1 : 0).starts_with('[') &&
                       text.find(']') != std::string_view::npos;
  int depth = 0;
  bool in_quotes = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') in_quotes = !in_quotes;
    if (is_list && !in_quotes) depth += text[i] == '[' ? 1 : text[i] == ']' ? -1 : 0;
    if (!in_quotes && depth <= 0 && is_space(text[i])) return i;
  }
  return text.size();
}

std::string_view first_word(std::string_view text) { return text.substr(0, text_word_length(text)); }

/// Removes a leading "left" or "right", unless nothing follows it.
std::optional<Side> take_side(std::string_view& text) {
  for (const Side side : kSides) {
    const std::size_t length = name_of(side).size();
    if (text.size() > length && is_space(text[length]) &&
        lower_case(text.substr(0, length)) == lower_case(name_of(side)) &&
        !trim(text.substr(length)).empty()) {
      text = trim(text.substr(length));
      return side;
    }
  }
  return std::nullopt;
}

/// In a game with strings, a lone "-" may be a string. It subtracts only if a game clearly follows.
bool subtracts_game(std::string_view text) {
  if (first_word(text) != "-") return false;
  const std::string_view next = first_word(trim(text.substr(1)));
  return is_rule_file(next) || lower_case(next) == "rules" || next.starts_with('{') ||
         (!next.empty() && is_letter(next[0]) && names_game(next));
}

/// The length of the value that opens the text, up to a sign between two parts; 0 if there is none.
std::size_t value_length(std::string_view text) {
  if (!starts_value(text) || is_rule_file(text.substr(0, word_length(text.substr(0, kLongestPath), true))))
    return 0;
  // "3 4" and "3x4" are positions without a game's name, and the error for that is more helpful.
  const std::string_view after_digits =
      trim(text.substr(std::min(text.find_first_not_of("0123456789"), text.size())));
  if (is_digit(text[0]) && !after_digits.empty() &&
      std::string_view("0123456789,;xX").find(after_digits[0]) != std::string_view::npos)
    return 0;
  int depth = 0;
  char last = '-';
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    depth += c == '{' || c == '(' ? 1 : c == '}' || c == ')' ? -1 : 0;
    const bool is_sign = c == '+' || (c == '-' && i > 0 && is_space(text[i - 1]));
    if (is_sign && depth <= 0 && last != '-') return trim(text.substr(0, i)).size();
    if (!is_space(c)) last = c;
  }
  return text.size();
}

/// Whether a part of the text opens with "rules", or the text with a rule file.
bool names_its_games(std::string_view text) {
  take_side(text);
  if (is_rule_file(first_word(text))) return true;
  for (bool is_name = true; !text.empty();) {
    const std::string_view word = first_word(text);
    if (is_name && lower_case(word) == "rules") return true;
    is_name = word == "+" || word == "-";
    text = trim(text.substr(word.size()));
  }
  return false;
}

/// Whether a "#" starts a grid and not a comment: straight after a rule file, or anywhere after a board game.
bool is_drawing(std::string_view before, std::string_view rest) {
  const std::string_view word = first_word(rest);
  const std::string_view last = trim(before).substr(trim(before).find_last_of(" \t") + 1);
  std::string_view part = trim(before.substr(before.rfind('+') + 1));
  part = trim(part.substr(part.rfind("- ") + 1));
  take_side(part);
  const std::string_view name = first_word(part);
  if (takes_drawing(name)) return name == part || (word.size() > 1 && !is_letter(word[1]));
  return word.size() > 1 && std::ranges::none_of(word, [](char c) { return is_letter(c) || is_digit(c); }) &&
         (is_rule_file(last) || is_setting(last));
}

/// Where the name ends in "Nim(3,4)", "nim,3,4" or "bash:3(10)"; the word's length if it is only a name.
std::size_t name_length(std::string_view word) {
  if (word.empty() || is_rule_file(word) || is_setting(word) || starts_numbers(word)) return word.size();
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

bool is_setting(std::string_view word) {
  const auto* const end =
      std::ranges::find_if_not(word, [](char c) { return is_letter(c) || is_digit(c) || c == '_'; });
  return end != word.begin() && end != word.end() && *end == '=' && !is_digit(word[0]);
}

std::string_view without_padding(std::string_view line) {
  bool in_quotes = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '"') in_quotes = !in_quotes;
    if (line[i] == '#' && !in_quotes && (i == 0 || is_space(line[i - 1])) &&
        !is_drawing(line.substr(0, i), line.substr(i)))
      line = line.substr(0, i);
  }
  line = trim(line.substr(0, line.find_last_not_of(",; \t") + 1));
  const bool is_one_cell = line.starts_with('"') && line.find('"', 1) == line.size() - 1;
  return is_one_cell && !is_rule_file(line) ? line.substr(1, line.size() - 2) : line;
}

void PositionText::copy_in(std::string_view text, absl::FunctionRef<bool(std::string_view)> takes_text) {
  starts_with_text = takes_text("rules") && !names_its_games(trim(text));
  if (starts_with_text) text = copy_text_words(text);
  while (!text.empty()) {
    const std::string_view word = text.substr(0, std::max<std::size_t>(word_length(text, true), 1));
    const std::size_t start = text_.size();
    // A file's name keeps its characters.
    const std::size_t path = is_rule_file(word) ? 0 : std::min(word.find('@'), word.size());
    text_ += word.substr(0, path);
    text_.resize(start + make_plain({text_.data() + start, path}));
    text_ += word.substr(path);
    text.remove_prefix(word.size());
    const bool may_take_text =
        (is_rule_file(word) && !is_setting(word)) || (word.size() == 5 && lower_case(word) == "rules");
    if (may_take_text && takes_text(word)) text = copy_text_words(text);
  }
}

std::string_view PositionText::copy_text_words(std::string_view text) {
  std::string_view rest = trim(text);
  while (!rest.empty() && !(rest.size() > 1 && rest[0] == '+' && is_space(rest[1])) && !subtracts_game(rest))
    rest = trim(rest.substr(text_word_length(rest)));
  const std::size_t length = rest.empty() ? text.size() : static_cast<std::size_t>(rest.data() - text.data());
  verbatim_.emplace_back(text_.size(), text_.size() + length);
  text_ += text.substr(0, length);
  return text.substr(length);
}

bool PositionText::is_verbatim(std::string_view rest) const {
  const auto at = static_cast<std::size_t>(rest.data() - text_.data());
  const auto stretch =
      std::ranges::upper_bound(verbatim_, at, {}, &std::pair<std::size_t, std::size_t>::second);
  return stretch != verbatim_.end() && stretch->first <= at;
}

bool PositionText::take_sign(std::string_view& rest, Budget& budget) {
  const bool opens_part = parts.back().words.empty();
  if (rest.starts_with("+-") && rest.size() > 2) {
    if (!opens_part) parts.emplace_back(budget);
    return take_value(rest);
  }
  const std::size_t dash = rest[0] == '-' ? 1 : rest.starts_with("\u2212") ? 3 : 0;
  const bool subtracts =
      dash > 0 && (rest.size() == dash || is_space(rest[dash]) ||
                   (opens_part ? !starts_value(rest) && is_letter(rest[dash]) : parts.back().is_value));
  const bool adds =
      rest[0] == '+' && (rest.size() == 1 || parts.back().is_value || starts_game(rest.substr(1)));
  if (!adds && !subtracts) return false;
  if (adds || !opens_part) parts.emplace_back(budget);
  parts.back().is_subtracted = parts.back().is_subtracted != subtracts;
  rest.remove_prefix(adds ? 1 : dash);
  return true;
}

bool PositionText::take_value(std::string_view& rest) {
  // The command line quotes a word that could be taken for a flag.
  const std::string_view word = rest[0] == '"' ? first_word(rest) : "";
  const bool is_quoted = word.size() > 2 && word[0] == '"' && word.back() == '"';
  const std::string_view text = is_quoted ? word.substr(1, word.size() - 2) : rest;
  const std::size_t length = value_length(text);
  if (length == 0) return false;
  parts.back().words.push_back(is_quoted ? text : text.substr(0, length));
  parts.back().is_value = true;
  rest.remove_prefix(is_quoted ? word.size() : length);
  return true;
}

PositionText::PositionText(std::string_view text, absl::FunctionRef<bool(std::string_view)> takes_text,
                           bool has_rules, Budget& budget)
    : parts(&budget), verbatim_(&budget), text_(&budget) {
  text_.reserve(text.size());
  copy_in(text, takes_text);
  parts.emplace_back(budget);
  std::string_view rest = trim(text_);
  if (!starts_with_text) side = take_side(rest);
  for (; !rest.empty(); rest = trim(rest)) {
    budget.spend(16);
    if (is_verbatim(rest)) {
      rest.remove_prefix(parts.back().words.emplace_back(first_word(rest)).size());
      continue;
    }
    if (take_sign(rest, budget)) continue;
    const bool is_name = parts.back().words.empty();
    if (is_name && !(has_rules && parts.size() == 1 && starts_numbers(first_word(rest))) && take_value(rest))
      continue;
    const bool is_path = is_name && is_rule_file(rest.substr(0, word_length(rest, true)));
    std::string_view word = rest.substr(0, word_length(rest, is_path));
    if (is_name) word = word.substr(0, name_length(word));
    const bool is_quoted_name =
        is_name && word.size() > 2 && word[0] == '"' && word.back() == '"' && !is_rule_file(word);
    parts.back().words.push_back(is_quoted_name ? word.substr(1, word.size() - 2) : word);
    rest.remove_prefix(word.size());
    if (is_name && (rest.starts_with(',') || rest.starts_with(';'))) {
      // In "nim,100,200" the commas separate cells of a spreadsheet, and cannot mark thousands.
      const auto cells = text_.begin() + (rest.data() - text_.data());
      const std::size_t length = word_length(rest, false);
      if (rest.substr(0, length).find_first_of("@\"") == std::string_view::npos)
        std::replace(cells, cells + static_cast<std::ptrdiff_t>(length), ',', ';');
      rest.remove_prefix(1);
    }
  }
}

}  // namespace nimber

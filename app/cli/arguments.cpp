// CLI11 hands over strings only: its own conversions wrap negative numbers and read 010 as 8.
#include "cli/arguments.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "core/text.hpp"
#include "syntax/numbers.hpp"

namespace nimber::cli {
namespace {

/// CLI11 speaks only English, so what it refuses is said again in a message that can be translated.
std::string mismatch_in(const std::vector<std::string>& words, std::span<const Flag> flags) {
  for (const std::string& word : words) {
    for (const Flag& flag : flags) {
      if (flag.value.empty() && word.starts_with(fmt::format("{}=", flag.name)) && !word.ends_with("=true"))
        return tr("{} takes no value", flag.name);
    }
  }
  return tr("{} needs a value after it", printable(words.back()));
}

}  // namespace

Arguments::Arguments(std::span<const Flag> flags, std::vector<std::string> command_line) {
  if (const auto dashes = std::ranges::find(command_line, "--"); dashes != command_line.end()) {
    rest.assign(dashes + 1, command_line.end());
    command_line.erase(dashes, command_line.end());
  }
  bool is_value = false;
  for (std::string& word : command_line) {
    // A position such as --++ is no flag.
    const bool has_name =
        std::ranges::any_of(word.substr(0, 3), [](char c) { return is_letter(c) || is_digit(c); });
    if (!is_value && word.size() > 1 && word[0] == '-' && !has_name &&
        word.find_first_of(" \"=") == std::string::npos)
      word = fmt::format("\"{}\"", word);
    is_value = std::ranges::any_of(
        flags, [&](const Flag& flag) { return flag.name == word && !flag.value.empty(); });
    // After "--flag=", CLI11 would take the next word for the value.
    if (word.starts_with("--") && word.find('=') == word.size() - 1)
      throw InputError(tr("{} has no value; write one straight after \"=\", with no space", quote(word)));
  }

  CLI::App parser;
  parser.set_help_flag();
  parser.allow_extras();
  std::vector<std::string> names;
  for (const Flag& flag : flags) {
    names.emplace_back(flag.name);
    if (flag.value.empty()) {
      parser.add_flag(names.back())->disable_flag_override();
    } else {
      parser.add_option(names.back())->take_all();
    }
  }
  try {
    parser.parse(std::vector(command_line.rbegin(), command_line.rend()));
  } catch (const CLI::ArgumentMismatch&) {
    throw InputError(mismatch_in(command_line, flags));
  } catch (const CLI::ParseError& error) {
    throw InputError(printable(error.what()));
  }
  for (const Flag& flag : flags) {
    const CLI::Option& option = *parser.get_option(std::string(flag.name));
    if (option.count() > 0) flags_[flag.name] = option.results();
  }
  words = parser.remaining();
  for (const std::string& word : words) {
    if (!word.starts_with("--") && !(word.size() == 2 && word[0] == '-' && is_letter(word[1]))) continue;
    const std::string hint = suggestion(word.substr(0, word.find('=')), names);
    throw InputError(tr("this command has no flag {}{}", quote(word),
                        hint.empty() ? tr("; --help lists its flags") : hint));
  }
}

std::vector<std::string> Arguments::values(std::string_view flag) const {
  return has(flag) ? flags_.at(flag) : std::vector<std::string>();
}

std::optional<std::string> Arguments::text(std::string_view flag) const {
  return has(flag) ? std::optional(flags_.at(flag).back()) : std::nullopt;
}

std::optional<Integer> Arguments::number(std::string_view flag) const {
  const std::optional<std::string> value = text(flag);
  if (!value) return std::nullopt;
  return at_place([&] { return flag; }, [&] { return parse_number(*value); });
}

std::optional<double> Arguments::seconds(std::string_view flag) const {
  const std::optional<std::string> value = text(flag);
  return value ? std::optional(parse_seconds(*value, flag)) : std::nullopt;
}

std::optional<std::size_t> Arguments::bytes(std::string_view flag) const {
  const std::optional<std::string> value = text(flag);
  return value ? std::optional(parse_bytes(*value, flag)) : std::nullopt;
}

std::size_t Arguments::choice(std::string_view flag, const std::vector<std::string>& choices) const {
  const std::string value = lower_case(text(flag).value_or(choices[0]));
  const auto found = std::ranges::find(choices, value);
  if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
  throw InputError(tr("{}: expected one of {}, found {}", flag, fmt::join(choices, ", "), quote(value)));
}

}  // namespace nimber::cli

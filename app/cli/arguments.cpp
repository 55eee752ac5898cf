// CLI11 hands over strings only: its own conversions wrap negative numbers and read 010 as 8.
#include "cli/arguments.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <charconv>
#include <cmath>

#include "core/text.hpp"

namespace nimber::cli {
namespace {

/// A finite number that is not negative, and the text after it.
std::optional<std::pair<double, std::string>> leading_amount(std::string_view text) {
  double amount = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), amount);
  if (error != std::errc{} || !std::isfinite(amount) || amount < 0) return std::nullopt;
  return std::pair(amount, lower_case(trim({end, text.end()})));
}

}  // namespace

Arguments::Arguments(std::span<const Flag> flags, std::vector<std::string> command_line) {
  if (const auto dashes = std::ranges::find(command_line, "--"); dashes != command_line.end()) {
    rest.assign(dashes + 1, command_line.end());
    command_line.erase(dashes, command_line.end());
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
    std::ranges::reverse(command_line);
    parser.parse(command_line);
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
    throw InputError(fmt::format("this command has no flag {}{}", quote(word),
                                 hint.empty() ? "; --help lists its flags" : hint));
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
  if (!value) return std::nullopt;
  const auto amount = leading_amount(*value);
  if (amount && (amount->second.empty() || amount->second == "s")) return amount->first;
  throw InputError(fmt::format("{}: expected seconds, such as 60 or 0.5, found {}", flag, quote(*value)));
}

std::optional<std::size_t> Arguments::bytes(std::string_view flag) const {
  const std::optional<std::string> value = text(flag);
  if (!value) return std::nullopt;
  const auto amount = leading_amount(*value);
  double unit_bytes = 1;
  for (const std::string unit : {"", "k", "m", "g", "t"}) {
    if (amount && amount->first * unit_bytes >= 1 &&
        (amount->second == unit || amount->second == unit + "b" || amount->second == unit + "ib")) {
      return static_cast<std::size_t>(std::min(amount->first * unit_bytes, 1e18));
    }
    unit_bytes *= 1024;
  }
  throw InputError(fmt::format("{}: expected a size, such as 500M or 2G, found {}", flag, quote(*value)));
}

std::size_t Arguments::choice(std::string_view flag, const std::vector<std::string>& choices) const {
  const std::string value = lower_case(text(flag).value_or(choices[0]));
  const auto found = std::ranges::find(choices, value);
  if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
  throw InputError(
      fmt::format("{}: expected one of {}, found {}", flag, fmt::join(choices, ", "), quote(value)));
}

}  // namespace nimber::cli

#include "core/locale.hpp"

#include <nlohmann/json.hpp>

#include <map>
#include <utility>

#include "core/text.hpp"

namespace nimber {
namespace {

thread_local Locale current_locale;

std::string_view look_up(std::string_view key, std::string_view english) {
  // The catalogue has its header under the empty key.
  if (current_locale.language == Language::english || key.empty()) return english;
  static const auto kChinese =
      nlohmann::json::parse(chinese_catalogue()).get<std::map<std::string, std::string, std::less<>>>();
  const auto found = kChinese.find(key);
  return found == kChinese.end() || found->second.empty() ? english : found->second;
}

/// Chinese has a space next to Latin letters and digits, and none between its own characters. A translation
/// cannot know which an argument will be, so a space beside a placeholder is dropped where it is not needed.
std::string format_chinese(std::string_view message, fmt::format_args arguments) {
  constexpr char kOptionalSpace = '\1';
  std::string marked(message);
  for (std::size_t i = 1; i + 1 < message.size(); ++i) {
    if (message[i] == ' ' && (message[i - 1] == '}' || message[i + 1] == '{')) marked[i] = kOptionalSpace;
  }
  const std::string formatted = fmt::vformat(marked, arguments);
  const auto is_wide = [&](std::size_t i) { return i < formatted.size() && (formatted[i] & 0x80) != 0; };
  std::string text;
  for (std::size_t i = 0; i < formatted.size(); ++i) {
    if (formatted[i] != kOptionalSpace) {
      text += formatted[i];
    } else if (!is_wide(i - 1) || !is_wide(i + 1)) {
      text += ' ';
    }
  }
  return text;
}

}  // namespace

Language parse_language(std::string_view tag, std::string_view place) {
  const std::string name = lower_case(tag.substr(0, tag.find_first_of("-_")));
  if (name == "en") return Language::english;
  if (name == "zh") return Language::chinese;
  throw InputError(tr("{}: expected en or zh, found {}", place, quote(tag)));
}

const Locale& Locale::current() { return current_locale; }
Locale::Scope::Scope(Locale locale) : outer_(std::exchange(current_locale, locale)) {}
Locale::Scope::~Scope() { current_locale = outer_; }

std::string_view control(std::string_view flag) {
  const auto found = std::ranges::find(current_locale.controls, flag, &Control::flag);
  return found == current_locale.controls.end() ? flag : translated(found->name);
}

std::string_view translated(std::string_view message) { return look_up(message, message); }

std::string_view translated_in(std::string_view context, std::string_view message) {
  return look_up(fmt::format("{}\4{}", context, message), message);
}

std::string format_translated(fmt::string_view message, fmt::format_args arguments) {
  if (current_locale.language == Language::english) return fmt::vformat(message, arguments);
  return format_chinese(translated({message.data(), message.size()}), arguments);
}

}  // namespace nimber

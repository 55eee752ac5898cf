// The language of a front end, and its names for the flags of the command line.
// Messages are English in the source. Their translations are in po/, and scripts/messages finds them by the
// functions of this file.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace nimber {

enum class Language : std::uint8_t { english, chinese };

/// Reads "en" or "zh", also with a region, as in "zh-CN". `place` is for the error.
Language parse_language(std::string_view tag, std::string_view place);

/// What stands in a message in place of a flag of the command line.
struct Control {
  std::string_view flag;
  std::string_view name;
};

struct Locale {
  Language language = Language::english;
  std::span<const Control> controls{};

  /// While it lives, this thread uses that locale.
  class Scope;

  static const Locale& current();
};

class Locale::Scope {
 public:
  explicit Scope(Locale locale);
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;
  ~Scope();

 private:
  Locale outer_;
};

/// The front end's name for what the command line calls `flag`.
std::string_view control(std::string_view flag);

/// A message as it stands, in the current language.
std::string_view translated(std::string_view message);

/// As `translated`, for words whose translation depends on their context.
std::string_view translated_in(std::string_view context, std::string_view message);

/// Marks a message in a table, which is `translated` when it is used.
constexpr std::string_view translatable(std::string_view message) { return message; }

std::string format_translated(fmt::string_view message, fmt::format_args arguments);

/// Like fmt::format, in the current language.
template <typename... Arguments>
std::string tr(fmt::format_string<Arguments...> message, Arguments&&... arguments) {
  return format_translated(message, fmt::make_format_args(arguments...));
}

/// A JSON object from each message to its translation. A context stands before its message, with U+0004.
std::string_view chinese_catalogue();

}  // namespace nimber

// Numbers and users' text in messages and answers.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/integer_math.hpp"
#include "core/locale.hpp"
#include "core/rule_error.hpp"
#include "nimber/errors.hpp"

namespace nimber {

/// People get huge numbers and long lists shortened; programs get all of them.
enum class Detail : std::uint8_t { brief, full };

std::string show(const Integer& number, Detail detail = Detail::brief);

/// Throws LimitError unless the Budget in scope has time left, and room for a few copies of such a text.
void afford_text(std::size_t length);

/// Joins `count` items. In brief, a long list keeps only its two ends.
template <typename ItemText>
std::string join_items(std::size_t count, std::string_view separator, Detail detail, ItemText item_text) {
  constexpr std::size_t kHead = 16;
  constexpr std::size_t kTail = 4;
  std::string text;
  for (std::size_t i = 0; i < count; ++i) {
    if (i > 0) text += separator;
    if (detail == Detail::brief && i == kHead && count > 2 * (kHead + kTail)) {
      text += tr("...({} more)...{}", count - kHead - kTail, separator);
      i = count - kTail;
    }
    const std::size_t before = text.size();
    text += item_text(i);
    if (text.size() >> 16 != before >> 16) afford_text(text.size());
  }
  return text;
}

std::string join(NumberSpan numbers, std::string_view separator, Detail detail = Detail::brief);

/// "1 move" or "2 moves", from the messages "{} move" and "{} moves".
std::string counted(const Integer& count, std::string_view one, std::string_view several);

/// Control characters and broken UTF-8 as escapes, so that users' text cannot drive a terminal.
std::string printable(std::string_view text);

/// Users' text for a message: printable, shortened and in quotes.
std::string quote(std::string_view text);

/// The length of the longest prefix that is valid UTF-8 without a null.
std::size_t utf8_length(std::string_view text);

/// A hint for text that only looks right: a wrong encoding, full-width digits, a no-break space. Or empty.
std::string encoding_hint(std::string_view text);

/// "; did you mean ...?" with the name nearest to a mistyped one, or empty if none is near.
std::string suggestion(std::string_view typed, const std::vector<std::string>& names);

std::string lower_case(std::string_view text);
std::string_view trim(std::string_view text);
std::string_view without_byte_order_mark(std::string_view text);

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
inline bool is_word_character(char c) { return is_letter(c) || is_digit(c) || c == '_'; }
inline bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

/// Runs `work`, and puts `place()` in front of the message of any error that it throws.
template <typename Place, typename Work>
auto at_place(Place place, Work work) {
  try {
    return work();
  } catch (const RuleError& error) {
    throw RuleError(tr("{}: {}", place(), error.what()));
  } catch (const InputError& error) {
    throw InputError(tr("{}: {}", place(), error.what()));
  } catch (const LimitError& error) {
    throw LimitError(tr("{}: {}", place(), error.what()));
  }
}

}  // namespace nimber

/// An Integer in a format string is shown in brief.
template <>
struct fmt::formatter<nimber::Integer> : fmt::formatter<fmt::string_view> {
  fmt::format_context::iterator format(const nimber::Integer& number, fmt::format_context& context) const;
};

#include "core/text.hpp"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <numeric>

#include "core/budget.hpp"

namespace nimber {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replace = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replace, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

/// The length of the printable UTF-8 character at the start of the text, or 0.
std::size_t printable_length(std::string_view text) {
  const auto byte = [&](std::size_t i) { return i < text.size() ? static_cast<unsigned char>(text[i]) : 0; };
  if (byte(0) < 0x80) return byte(0) >= ' ' && byte(0) != 0x7F ? 1 : 0;
  if (byte(0) < 0xC2 || byte(0) > 0xF4 || (byte(0) == 0xC2 && byte(1) < 0xA0)) return 0;
  const std::size_t length = byte(0) < 0xE0 ? 2 : byte(0) < 0xF0 ? 3 : 4;
  for (std::size_t i = 1; i < length; ++i) {
    if ((byte(i) & 0xC0) != 0x80) return 0;
  }
  return length;
}

}  // namespace

std::string show(const Integer& number, Detail detail) {
  constexpr std::size_t kEnds = 12;
  if (detail == Detail::full || is_word(number) || digit_count_bound(number) <= 60) return number.to_string();
  if (number < 0) return "-" + show(-number, detail);
  // One short quotient costs far less than all of the digits.
  const std::size_t dropped = digit_count_bound(number) - kEnds - 1;
  const std::string head = (number / power(10, dropped)).to_string();
  return tr("{}...{:0>{}}({} digits)", head.substr(0, kEnds), (number % power(10, kEnds)).to_string(), kEnds,
            dropped + head.size());
}

void afford_text(std::size_t length) {
  Budget* budget = Budget::in_scope();
  if (budget == nullptr) return;
  budget->require_room(length, 3);
  budget->poll();
}

std::string join(NumberSpan numbers, std::string_view separator, Detail detail) {
  return join_items(numbers.size(), separator, detail,
                    [&](std::size_t i) { return show(numbers[i], detail); });
}

std::string counted(const Integer& count, std::string_view one, std::string_view several) {
  const bool has_plural = Locale::current().language == Language::english;
  return fmt::format(fmt::runtime(has_plural && count != 1 ? several : translated(one)), count);
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::size_t length = printable_length(text);
    shown += text.substr(0, length);
    if (length == 0) shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return shown;
}

std::string quote(std::string_view text) {
  constexpr std::size_t kLongest = 48;
  return fmt::format("\"{}{}\"", printable(text.substr(0, kLongest)), text.size() > kLongest ? "..." : "");
}

std::size_t utf8_length(std::string_view text) {
  std::size_t at = 0;
  while (at < text.size() && text[at] != '\0') {
    const std::size_t length = (text[at] & 0x80) == 0 ? 1 : printable_length(text.substr(at));
    if (length == 0) break;
    at += length;
  }
  return at;
}

std::string encoding_hint(std::string_view text) {
  const auto has = [&](std::string_view bytes) { return text.find(bytes) != std::string_view::npos; };
  if (text.starts_with("PK\3\4"))
    return tr("; this looks like a workbook or an archive: save it as CSV in UTF-8");
  if (has("\xFF\xFE") || has("\xFE\xFF") || has({"\0", 1}))
    return tr("; this looks like UTF-16: save it as UTF-8");
  if (utf8_length(text) < text.size())
    return tr("; the likely cause is GBK or Windows-1252: save it as UTF-8");
  if (has("\xEF\xBC") || has("\xEF\xBD") || has("\xE3\x80")) {
    return tr("; it has a full-width character: type digits, letters, commas and spaces in ASCII");
  }
  if (has("\xC2\xA0") || has("\xE2\x80\xAF"))
    return tr("; it has a no-break space: use a plain one, or none to mark thousands");
  return "";
}

std::string suggestion(std::string_view typed, const std::vector<std::string>& names) {
  if (names.empty() || typed.size() > 64) return "";
  const auto distance = [&](const std::string& name) {
    return typed.size() >= 3 && name.starts_with(typed) ? 1 : edit_distance(typed, name);
  };
  const std::string& nearest = *std::ranges::min_element(names, {}, distance);
  if (distance(nearest) > std::min(typed.size() - 1, std::max<std::size_t>(2, typed.size() / 3))) return "";
  return tr("; did you mean \"{}\"?", nearest);
}

std::string lower_case(std::string_view text) { return absl::AsciiStrToLower(std::string(text)); }

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view without_byte_order_mark(std::string_view text) {
  return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

}  // namespace nimber

fmt::format_context::iterator fmt::formatter<nimber::Integer>::format(const nimber::Integer& number,
                                                                      fmt::format_context& context) const {
  return formatter<fmt::string_view>::format(nimber::show(number), context);
}

#include "syntax/characters.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/text.hpp"

namespace nimber {
namespace {

/// The ASCII form of the character at the start of the text, and that character's length; 0 if it has none.
std::pair<char, std::size_t> plain_form(std::string_view text, bool follows_digit) {
  const auto byte = [&](std::size_t i) { return i < text.size() ? static_cast<unsigned char>(text[i]) : 0; };
  // U+FF01 to U+FF5E are ASCII again, in order.
  const int full_width = (byte(1) - 0xBC) * 64 + byte(2) - 0x80;
  if (byte(0) == 0xEF && full_width >= 1 && full_width <= 0x5E)
    return {static_cast<char>(' ' + full_width), 3};
  static constexpr std::array<std::pair<std::string_view, char>, 5> kOthers{
      {{"\u3000", ' '}, {"\u3002", '.'}, {"\u3001", ','}, {"\u3010", '['}, {"\u3011", ']'}}};
  for (const auto& [other, plain] : kOthers) {
    if (text.starts_with(other)) return {plain, other.size()};
  }
  for (const std::string_view space : {"\u00A0", "\u202F", "\u2009"}) {
    if (text.starts_with(space) && !(follows_digit && opens_with_three_digits(text.substr(space.size()))))
      return {' ', space.size()};
  }
  return {0, 0};
}

}  // namespace

std::size_t make_plain(std::span<char> text) {
  const std::string_view source(text.data(), text.size());
  std::size_t kept = 0;
  for (std::size_t at = 0; at < text.size(); ++kept) {
    const auto [plain, length] = (text[at] & 0x80) == 0
                                     ? std::pair<char, std::size_t>()
                                     : plain_form(source.substr(at), kept > 0 && is_digit(text[kept - 1]));
    text[kept] = length == 0 ? text[at] : plain;
    at += std::max<std::size_t>(length, 1);
  }
  return kept;
}

bool opens_with_three_digits(std::string_view text) {
  text = text.substr(0, 4);
  return std::ranges::find_if_not(text, is_digit) - text.begin() == 3;
}

void Brackets::pass(char c) {
  if (opens_list(c)) open_ += c;
  if (!closes_list(c)) return;
  const char opener = c == ')' ? '(' : c == ']' ? '[' : '{';
  if (!open_.ends_with(opener)) throw InputError(tr("a \"{}\" has no \"{}\"", c, opener));
  open_.pop_back();
}

void Brackets::expect_all_closed() const {
  if (!open_.empty()) throw InputError(tr("a \"{}\" is not closed", open_.back()));
}

}  // namespace nimber

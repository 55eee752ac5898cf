// How users spell one number: 1000000, 1_000_000, 1e18, 10^100, 2*10**5, 2^64-1, 1e9+7.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>

#include "core/integer_math.hpp"
#include "core/locale.hpp"

namespace nimber {

constexpr std::size_t kMaxDigits = 10'000'000;

/// The longest token that can still be a number within the limit, underscores and all.
constexpr std::size_t kMaxNumberLength = 2 * kMaxDigits;

/// Reads a non-negative number. `what` says in an error what the number stands for, and is `translatable`.
Integer parse_number(std::string_view text, std::string_view what = translatable("a whole number"));

inline Integer parse_signed_number(std::string_view text) {
  return text.starts_with('-') ? -parse_number(text.substr(1)) : parse_number(text);
}

/// "A..B" or "B"; the first number is empty for the latter.
std::pair<std::optional<Integer>, Integer> parse_range(std::string_view text);

[[noreturn]] void throw_too_many_digits(std::string_view text);

// Such as 0.5 and 500M. An error starts with `name`, the flag or key that held the text.
double parse_seconds(std::string_view text, std::string_view name);
std::size_t parse_bytes(std::string_view text, std::string_view name);

}  // namespace nimber

// The vector loops that find the tokens in a buffer, and read those that are short numbers.
#pragma once

#include <cstddef>
#include <cstdint>

namespace nimber {

/// These loops may touch this many bytes, ends and numbers past the last.
constexpr std::size_t kSlack = 64;

struct TokenEnds {
  std::size_t count;
  /// The text has nothing but digits and white space.
  bool are_digits;
};

/// Writes each offset from `first` to before `end` at which white space follows a token.
TokenEnds find_token_ends(const char* text, std::size_t first, std::size_t end, std::uint32_t* ends);

/// How far before a token's end `read_short_numbers` looks. A short number has fewer digits.
constexpr std::size_t kLookBack = 16;

/// For each token of digits, its value if it is a short number, or else -1. Says whether all were short.
bool read_short_numbers(const char* text, const std::uint32_t* ends, std::size_t count,
                        std::int64_t* numbers);

}  // namespace nimber

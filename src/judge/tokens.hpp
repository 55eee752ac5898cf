// The vector loops that find the tokens in a buffer, and read those that are short numbers.
#pragma once

#include <cstddef>
#include <cstdint>

namespace nimber {

/// These loops may touch this many bytes, edges and numbers past the last.
constexpr std::size_t kSlack = 64;

/// Writes each offset from `first` to before `end` at which white space turns to text or back, and
/// returns the end of what it wrote. `in_token` says what came before.
std::uint32_t* find_token_edges(const char* text, std::size_t first, std::size_t end, bool in_token,
                                std::uint32_t* edges);

/// The longest number that `read_short_numbers` reads, and how far before a token's end it may look.
constexpr std::size_t kShortDigits = 16;

/// For each token between two edges, its value if it is a short number, or else -1.
void read_short_numbers(const char* text, const std::uint32_t* edges, std::size_t count,
                        std::int64_t* numbers);

}  // namespace nimber

// The vector loops over the ways to write a total as a + b. A pair's value is g[a] ^ g[b], and each
// loop goes through a from `first` to before `end`.
#pragma once

#include <cstddef>
#include <cstdint>

namespace nimber {

/// A value in a narrow table.
using Value = std::uint16_t;
constexpr std::size_t kValueCount = std::size_t{1} << 16;

/// The first a whose pair has the value, or else `end` or more.
std::size_t find_pair(const Value* g, std::size_t total, std::size_t first, std::size_t end, Value value);

/// Sets `reached[v]` to 1 for each pair's value v.
void mark_pairs(const Value* g, std::size_t total, std::size_t first, std::size_t end, std::uint8_t* reached);

/// As mark_pairs, but may skip values from kSiftedValues on. It is faster once most values are reached.
void sift_pairs(const Value* g, std::size_t total, std::size_t first, std::size_t end, std::uint8_t* reached);
constexpr std::size_t kSiftedValues = 1024;

}  // namespace nimber

// What a search computes for each position, and what stops it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "nimber/errors.hpp"

namespace nimber {

enum class Goal : std::uint8_t {
  value,       ///< The Grundy value.
  win,         ///< 1 if the mover wins, else 0.
  misere_win,  ///< The same, with every end of the game swapped.
  score,       ///< The mover's lead under best play.
};

/// Play came back to a position, so the goal is not defined by recursion.
class CycleError : public InputError {
 public:
  using InputError::InputError;
};

/// The two lowest numbers mark positions without a result, so no score may reach them.
constexpr std::int64_t kUnvisited = INT64_MIN;
constexpr std::int64_t kInProgress = INT64_MIN + 1;

/// What a move is worth to the mover: its gain, less the other player's lead after it.
inline std::int64_t lead_after(std::int64_t gain, std::int64_t reply) {
  std::int64_t lead = 0;
  if (__builtin_sub_overflow(gain, reply, &lead) || lead <= kInProgress) [[unlikely]] {
    throw InputError("a score overflows 64 bits");
  }
  return lead;
}

/// The least non-negative number that is not among the values.
inline std::int64_t mex(std::span<const std::int64_t> values) {
  std::vector<bool> seen(values.size() + 1);
  for (const std::int64_t value : values) {
    if (value < std::ssize(seen)) seen[static_cast<std::size_t>(value)] = true;
  }
  return std::find(seen.begin(), seen.end(), false) - seen.begin();
}

}  // namespace nimber

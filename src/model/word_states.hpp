// States whose numbers fit machine words, as the fast searches see them.
#pragma once

#include <absl/container/inlined_vector.h>

#include "core/integer_math.hpp"

namespace nimber {

/// A template is given the length of its states, so that its loops unroll, or else this.
constexpr std::size_t kAnyLength = 0;

/// States of one length in a row.
struct WordStates {
  [[nodiscard]] std::size_t size() const { return count; }
  WordSpan operator[](std::size_t i) const { return {words + i * length, length}; }
  [[nodiscard]] WordSpan all() const { return {words, count * length}; }

  const std::int64_t* words;
  std::size_t length;
  std::size_t count;
};

/// The result must fit, but the product need not.
inline std::int64_t after_steps(std::int64_t first, std::int64_t step, std::uint64_t count) {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(first) +
                                   static_cast<std::uint64_t>(step) * count);
}

/// A run is `count` moves, each of which leaves the numbers of the one before plus `steps`.
/// This visits what each leaves until `visit` returns false, and says whether it never did.
template <typename Visit>
bool each_move_of_run(WordStates first, WordSpan steps, std::uint64_t count, Visit visit) {
  absl::InlinedVector<std::int64_t, 8> words(steps.size());
  for (std::uint64_t move = 0; move < count; ++move) {
    for (std::size_t i = 0; i < words.size(); ++i) words[i] = after_steps(first.words[i], steps[i], move);
    if (!visit(WordStates{words.data(), first.length, first.count})) return false;
  }
  return true;
}

}  // namespace nimber

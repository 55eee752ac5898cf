// The rule of a game in which a move takes some tokens from a heap, and may break up the rest.
#pragma once

#include <absl/container/inlined_vector.h>

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/generator.hpp"
#include "core/integer_math.hpp"

namespace nimber {

/// What a move may leave: one digit of a take-and-break code.
struct Digit {
  static constexpr std::size_t kMostParts = 4;
  static constexpr unsigned kSubtract = 3;

  [[nodiscard]] bool leaves(std::size_t parts) const { return ((bits >> parts) & 1) != 0; }
  friend bool operator==(const Digit&, const Digit&) = default;

  unsigned bits = kSubtract;  ///< Bit k allows k non-empty heaps.
  bool unequal = false;       ///< Two heaps must differ.
};

struct Take {
  Integer least;
  Integer most;
  Digit digit{};
};

inline Take single_take(const Integer& amount, unsigned bits = Digit::kSubtract) {
  return {amount, amount, {bits, false}};
}

/// What a move leaves, ascending: some heaps that are not empty, or a single empty heap.
using Heaps = absl::InlinedVector<Integer, Digit::kMostParts>;

struct HeapRule {
  /// The takes that a heap allows, ascending and cut off at its size.
  [[nodiscard]] Generator<Take> takes_up_to(Integer heap) const;

  [[nodiscard]] Generator<Heaps> moves(Integer heap) const;

  /// Empty if there are infinitely many takes.
  [[nodiscard]] std::optional<Integer> longest_take() const;
  [[nodiscard]] std::size_t most_parts() const;
  [[nodiscard]] bool has_unequal_parts() const;

  /// The least amount past `seen` and up to `reach` at which the allowed takes change. The values of heaps up
  /// to `seen` cannot show such a change.
  [[nodiscard]] std::optional<Integer> change_past(const Integer& seen, const Integer& reach) const;
  /// A text that equal rules share, however they were written. It binds a checkpoint to its game.
  [[nodiscard]] std::string identity() const;

  /// Ascending and disjoint.
  std::vector<Take> listed;
  /// The digits that repeat for ever from the take `tail_start` on.
  std::vector<Digit> tail;
  std::size_t tail_start = 0;
  /// In place of the above: the ascending single takes of an endless subtraction set. A take that allows
  /// nothing marks a long gap.
  std::function<Generator<Take>()> family;
  /// Checkpoints know a family by this name, so it stays even if the family becomes a list and a tail.
  std::string family_name;
  /// For a family with gaps: how many of the first `count` values are right in a checkpoint of format 1.
  std::function<std::size_t(std::size_t count)> valid_count_in_format_1;
};

/// The rule that allows all that any of the takes allows. They may overlap, in any order.
HeapRule merge_takes(std::vector<Take> takes);

/// Reads a take-and-break code such as 0.77, .F8, 4!.0 or 0.[3].
HeapRule parse_code(std::string_view code);

std::string code_in_words(const HeapRule& rule);

/// Throws InputError for a name that is no family's.
HeapRule family_rule(const std::string& family);

}  // namespace nimber

// A move: what it is called, what it leaves and what it scores.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/locale.hpp"
#include "model/state.hpp"

namespace nimber {

/// One way in which a game words its moves, such as "take {} from heap {here}". Moves are written and read
/// by this pattern, or by its translation, which has the same marks. Those are
///   {}        the label's next number,
///   {0}, {1}  the same, where a translation may need another order. Further numbers follow that order too,
///   {...}     all of its further numbers, which a Notation may group in its own way,
///   {here}    the number of the heap or token in which the move is made, and
///   {in heap} " in heap {here}", unless that is the first. It comes last, and may say "board" or "strip".
/// A wording is known by its address, so each is a named constant.
struct Wording {
  std::string_view pattern;
};

/// Identifies a move among those of its state, in no particular language.
struct Label {
  Label() = default;

  template <typename... Number>
  explicit Label(const Wording& words, Number... values) : wording(&words) {
    (numbers.emplace_back(std::move(values)), ...);
  }

  friend bool operator==(const Label&, const Label&) = default;

  const Wording* wording = nullptr;
  absl::InlinedVector<Integer, 4> numbers;
};

struct Move {
  Move() = default;
  Move(Label name, States states) : label(std::move(name)), after(std::move(states)) {}
  Move(Label name, State state) : label(std::move(name)) { after.push_back(std::move(state)); }

  friend bool operator==(const Move&, const Move&) = default;

  Label label;
  /// What the state becomes, as the next player sees it: one state, or any number after a split.
  States after;
  /// What the mover scores.
  std::int64_t gain = 0;
};

}  // namespace nimber

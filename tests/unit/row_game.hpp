// A game unlike any in the catalogue: its states vary in length and fall apart, and it may be partizan.
#pragma once

#include "games/game.hpp"

namespace nimber::testing {

inline constexpr Wording kRemovePair{"remove {} and its neighbour"};

/// Remove two equal neighbours from a row, which closes up. A 0 is a wall.
/// In the partizan form, Left removes only odd numbers, and Right only even ones.
class RowRules final : public Ruleset {
 public:
  explicit RowRules(bool is_partizan) : Ruleset({.is_partizan = is_partizan}) {}

  [[nodiscard]] Generator<Move> moves(StateView row, Side side) const override {
    for (std::size_t i = 0; i + 1 < row.size(); ++i) {
      if (row[i] == 0 || row[i] != row[i + 1] ||
          (traits.is_partizan && is_odd(row[i]) != (side == Side::left)))
        continue;
      State after = copy_of(row);
      after.erase(after.begin() + i, after.begin() + i + 2);
      co_yield Move(Label(kRemovePair, i + 1), std::move(after));
    }
  }

  void simplify(States& states) const override {
    States pieces;
    for (const State& row : states) {
      pieces.emplace_back();
      for (const Integer& number : row)
        number == 0 ? void(pieces.emplace_back()) : pieces.back().push_back(number);
    }
    for (State& piece : pieces) piece = std::min(piece, State(piece.rbegin(), piece.rend()));
    states = std::move(pieces);
  }
};

class RowNotation final : public Notation {
 public:
  RowNotation() : Notation({&kRemovePair}) {}
  [[nodiscard]] std::string name(Detail /*detail*/) const override { return "rules"; }
};

inline Game make_row_game(bool is_partizan) {
  return {std::make_shared<RowRules>(is_partizan), std::make_shared<RowNotation>()};
}

}  // namespace nimber::testing

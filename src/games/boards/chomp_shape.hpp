// A Chomp position of any size. Its state has a count and a length for each block of equal rows.
#pragma once

#include "games/boards/chomp_table.hpp"
#include "model/notation.hpp"

namespace nimber {

inline constexpr Wording kEatCell{translatable("eat ({}, {})")};

class ChompShape {
 public:
  explicit ChompShape(StateView state) : blocks_(state) {}

  /// Adds rows below a state. They must not be longer than its last.
  static void add_rows(State& state, const Integer& count, const Integer& length);

  [[nodiscard]] Integer height() const;
  [[nodiscard]] Integer cells() const;
  /// Rows and columns count from 0. A row below the last has the length 0.
  [[nodiscard]] Integer length_of(Integer row) const;

  /// Only the first row and the first column have cells.
  [[nodiscard]] bool is_hook() const { return length_of(1) <= 1; }
  [[nodiscard]] bool is_rectangle() const { return blocks_.size() == 2; }

  /// The move that eats this cell, which must still be on the board.
  [[nodiscard]] Move eating(const Integer& row, const Integer& column) const;

  /// Throws LimitError if the position is too large for a table.
  [[nodiscard]] ChompRows rows() const;

 private:
  StateView blocks_;
};

std::shared_ptr<const Notation> make_chomp_notation();

}  // namespace nimber

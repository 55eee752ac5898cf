// Scores for a row of neighbouring positions at once, for rules without loops. Such games, like taking
// coins from either end, have so few moves that running the rules once for each position is most of the cost.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "language/program.hpp"

namespace nimber {

/// In an array of scores, 0 and 1 stand for none yet, and the others have their top bit flipped.
inline std::int64_t score_in(std::uint64_t cell) { return static_cast<std::int64_t>(cell) ^ INT64_MIN; }
inline std::uint64_t cell_with(std::int64_t score) { return static_cast<std::uint64_t>(score ^ INT64_MIN); }

class RowSweep {
 public:
  static bool suits(const Program& program);

  explicit RowSweep(Program& program) : program_(program), options_(program.move_rules().size()) {}

  /// Scores the positions that end in `first` to `last`, and else equal `position`, where their cell is 0 and
  /// all their options have a score. `row` is the cell of the one that ends in 0.
  /// Play may never reach them, so an error in the rules only makes it return false.
  bool sweep(WordSpan position, std::int64_t first, std::int64_t last, WordSpan sides, std::uint64_t* cells,
             std::size_t row);

 private:
  static constexpr std::size_t kLength = 128;
  using Row = std::array<std::int64_t, kLength>;

  /// One statement's move from each position of the row.
  struct Options {
    Row cells;
    Row gains;
  };
  static constexpr std::int64_t kNoMove = -1;
  static constexpr std::int64_t kOutside = -2;

  void list_moves(std::int64_t first, std::size_t count, WordSpan sides);
  void evaluate(Node& node, WordSpan ends, std::int64_t* results);

  /// Keeps the last coordinates at which the condition is `wanted`.
  std::span<std::int64_t> keep(Node& condition, bool wanted, std::span<std::int64_t> ends);

  Program& program_;
  std::vector<Options> options_;
};

}  // namespace nimber

// Who wins some built-in games, straight from machine words. A judge asks that millions of times, and making
// a Game and a Position for each would take far longer than reading the input.
#pragma once

#include <span>
#include <string_view>

#include "language/columns/columns.hpp"
#include "model/cell.hpp"

namespace nimber {

struct Shortcut {
  /// The most that a number may be. None may be negative.
  static constexpr Word kLargest = (Word{1} << 60) - 1;

  std::string_view game;
  bool misere;
  bool has_parameter;
  /// How many numbers the position must have, or 0 for any.
  std::size_t numbers;
  /// None of these games has draws, so a draw says that the parameter is not valid.
  Winner (*winner)(WordRow parameter, WordRow position);
  /// The same for many cases, each with a number for any parameter, and one or two for the position.
  void (*winners)(Column parameter, std::span<const Column> position, std::span<Winner> found);
};

/// Null if the game has none.
const Shortcut* find_shortcut(std::string_view game, bool misere, bool has_parameter);

}  // namespace nimber

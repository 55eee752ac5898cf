// A sum of games, each with its numbers.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "games/games.hpp"

namespace nimber {

struct Part {
  GamePointer game;
  Numbers numbers;
};

struct Position {
  [[nodiscard]] Game& game(Place place) const { return *parts[place.part].game; }
  [[nodiscard]] NumberSpan component(Place place) const {
    return game(place).component(parts[place.part].numbers, place.component);
  }

  /// Calls `visit(place, game, component)` for every component, in order.
  template <typename Visit>
  void each_component(Visit visit) const {
    for (std::size_t part = 0; part < parts.size(); ++part) {
      const auto& [game, numbers] = parts[part];
      const std::size_t count = game->component_count(numbers);
      for (std::size_t i = 0; i < count; ++i) visit(Place{part, i}, *game, game->component(numbers, i));
    }
  }

  [[nodiscard]] std::size_t component_count() const;

  [[nodiscard]] std::string text(Detail detail) const;
  [[nodiscard]] std::string text_after(const PlacedMove& move, Detail detail) const;
  [[nodiscard]] std::string describe(const PlacedMove& move, Detail detail) const;
  [[nodiscard]] Position after(const PlacedMove& move) const;

  std::vector<Part> parts;
  /// Keeps the numbers charged to the Budget.
  std::shared_ptr<ListReader> lists;
};

}  // namespace nimber

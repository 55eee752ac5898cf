// The positions that a table or a law is about: those of a game, or a line through them.
#pragma once

#include "positions/position.hpp"

namespace nimber {

/// Solves a position.
using CellFinder = absl::FunctionRef<Cell(const Position&)>;

/// The positions of a game that a few numbers stand for, such as (3, n).
struct Line {
  /// Empty where no such position exists.
  [[nodiscard]] std::optional<Cell> cell_at(WordSpan coordinates, CellFinder find) const try {
    return cells(coordinates, find);
  } catch (const NoSuchPosition&) {
    return std::nullopt;
  }

  /// Names the line and its coordinates.
  NotationPointer notation;
  std::function<std::optional<Cell>(WordSpan coordinates, CellFinder)> cells;
  /// Who moves first, if the positions are partizan.
  std::optional<Side> mover{};
  IdlePartFinder unused_rule{};
};

struct Domain {
  Domain(GamePointer whole) : game(std::move(whole)) {}
  Domain(GamePointer through, Line own)
      : game(std::move(through)), line(std::make_shared<Line>(std::move(own))) {}

  [[nodiscard]] const Notation& notation() const { return *(line ? line->notation : game->notation); }
  [[nodiscard]] const Vocabulary& vocabulary() const { return notation().vocabulary; }
  [[nodiscard]] std::string name(Detail detail) const { return notation().name(detail); }
  [[nodiscard]] const Traits& traits() const { return game->traits(); }
  [[nodiscard]] const IdlePartFinder& unused_rule() const {
    return line ? line->unused_rule : game->unused_rule;
  }
  /// Null for a line, since the game's theories use the game's coordinates and not the line's.
  [[nodiscard]] const Game* whole_game() const { return line ? nullptr : game.get(); }

  GamePointer game;
  std::shared_ptr<const Line> line;
};

}  // namespace nimber

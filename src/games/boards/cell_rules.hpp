// Cram and Node Kayles. A move in either names a cell or two, and fills some.
#pragma once

#include <memory>

#include "games/boards/board_notation.hpp"
#include "games/boards/cell_board.hpp"
#include "games/game.hpp"

namespace nimber {

inline constexpr Wording kRemoveCell{translatable("remove ({}, {}) and its neighbours{in board}")};
inline constexpr Wording kRemoveVertex{translatable("remove vertex {} and its neighbours")};

enum class CellGame : std::uint8_t { cram, node_kayles };

/// The two cells that a move names, ascending. In Node Kayles both are the same cell.
using Placement = std::pair<CellId, CellId>;

class CellRules final : public Ruleset {
 public:
  CellRules(CellGame own_game, std::shared_ptr<const VertexGraph> own_graph, Budget& budget)
      : Ruleset({.may_split = true}), game(own_game), graph(std::move(own_graph)), budget_(budget) {}

  [[nodiscard]] Generator<Move> moves(StateView state, Side side) const override;
  [[nodiscard]] std::optional<Move> move_called(StateView state, Side side, const Label& label,
                                                Budget& budget) const override;
  void simplify(States& states) const override;

  [[nodiscard]] CellBoard board_of(StateView state) const { return CellBoard(state, graph.get()); }
  [[nodiscard]] const Wording& wording() const;

  /// How many cells a move names.
  [[nodiscard]] std::size_t cells_named() const { return game == CellGame::cram ? 2 : 1; }

  /// The placements whose first cell is `cell`, which must be free.
  [[nodiscard]] absl::InlinedVector<Placement, 2> placements_at(const CellBoard& board, CellId cell) const;
  [[nodiscard]] Cells filled_by(const CellBoard& board, Placement placement) const;
  [[nodiscard]] Label label_of(const CellBoard& board, Placement placement) const;
  [[nodiscard]] Move move_of(CellBoard board, Placement placement) const;

  /// Whether the board is one empty row or column, too long to draw. A move splits it into two boards.
  [[nodiscard]] bool is_long_strip(StateView state) const;
  /// The lengths on the two sides of a move, whose first cell has `place` others before it.
  [[nodiscard]] std::array<Integer, 2> rests_of_strip(const Integer& length, const Integer& place) const;
  [[nodiscard]] Move move_in_long_strip(StateView state, const Integer& place) const;

  const CellGame game;
  /// Null on a grid.
  const std::shared_ptr<const VertexGraph> graph;

 private:
  [[nodiscard]] Label label_at(std::array<Integer, 4> rows_and_columns) const;

  Budget& budget_;
};

/// Adds the values and winners of cell_theory.cpp to the rules.
Game make_cell_game(const std::shared_ptr<const CellRules>& rules, const NotationPointer& notation,
                    Budget& budget);

}  // namespace nimber

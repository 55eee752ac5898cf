// Answers questions about one piece of a board: as a heap, by symmetry, or else by the search of parts.
#pragma once

#include <list>
#include <map>

#include "games/boards/search/cell_space.hpp"
#include "games/boards/strips.hpp"
#include "search/parts/part_search.hpp"

namespace nimber {

class PieceSolver {
 public:
  /// In misere play a piece must be all free cells of its board, and no strip.
  PieceSolver(std::shared_ptr<const CellRules> rules, bool misere, Budget& budget);

  unsigned value(const CellBoard& board, const Piece& piece);
  bool has_value(const CellBoard& board, const Piece& piece, unsigned value);
  /// The value if it takes no search, or an earlier question has given it.
  std::optional<unsigned> established_value(const CellBoard& board, const Piece& piece);

  /// Visits the moves that leave the target value until `visit` returns false, and says whether it visited
  /// all. The order is not that of the cells, but is the same in every run.
  bool each_move_to(const CellBoard& board, const Piece& piece, unsigned target,
                    absl::FunctionRef<bool(Placement)> visit);

  /// Whether the second player can answer each move in these cells of a grid with the one opposite.
  static bool has_copycat_strategy(const CellBoard& board, const Cells& cells);
  /// A move that leaves such a copycat strategy, if there is one.
  [[nodiscard]] std::optional<Placement> move_to_copycat(const CellBoard& board, const Cells& cells) const;

  static std::size_t bits_needed(const CellBoard& board, const Cells& cells);

  Strips strips;

 private:
  struct Search {
    Search(std::unique_ptr<CellSpace> own_space, Budget& budget)
        : space(std::move(own_space)), is_counted(budget.is_counting()), parts(*space, budget) {}

    [[nodiscard]] auto sum_of(const CellBoard& board, const Cells& cells) const {
      return [&](OptionList& options) { space->add_cells(board, cells, options); };
    }

    std::unique_ptr<CellSpace> space;
    /// Threads leave different entries from run to run, so work whose steps count has its own tables.
    bool is_counted;
    PartSearch parts;
  };

  std::optional<unsigned> value_without_search(const CellBoard& board, const Piece& piece);
  unsigned remember(const CellBoard& board, const Piece& piece, unsigned value);
  Search& search_for(const CellBoard& board, const Cells& cells);
  [[nodiscard]] Cells cells_after(const CellBoard& board, const Cells& cells, Placement placement) const;

  std::shared_ptr<const CellRules> rules_;
  bool misere_;
  Budget& budget_;
  std::vector<unsigned> strip_values_;
  /// Newest first.
  std::list<Search> searches_;
  /// The last few values that were asked for, by the board's width and the cells.
  std::map<std::pair<std::size_t, Cells>, unsigned> answered_;
};

}  // namespace nimber

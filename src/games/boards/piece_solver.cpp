#include "games/boards/piece_solver.hpp"

#include "core/text.hpp"
#include "games/boards/search/bits.hpp"

namespace nimber {

PieceSolver::PieceSolver(std::shared_ptr<const CellRules> rules, bool misere, Budget& budget)
    : strips(*rules, budget), rules_(std::move(rules)), misere_(misere), budget_(budget) {}

std::optional<unsigned> PieceSolver::value_without_search(const CellBoard& board, const Piece& piece) {
  if (piece.is_strip) return strips.value(piece.cells.size());
  return !misere_ && has_copycat_strategy(board, piece.cells) ? std::optional(0U) : std::nullopt;
}

std::optional<unsigned> PieceSolver::established_value(const CellBoard& board, const Piece& piece) {
  const auto known = answered_.find({board.columns, piece.cells});
  return known != answered_.end() && !piece.is_strip ? known->second : value_without_search(board, piece);
}

unsigned PieceSolver::remember(const CellBoard& board, const Piece& piece, unsigned value) {
  constexpr std::size_t kMostAnswers = 4096;
  if (answered_.size() >= kMostAnswers) answered_.clear();
  return answered_[{board.columns, piece.cells}] = value;
}

unsigned PieceSolver::value(const CellBoard& board, const Piece& piece) {
  if (const std::optional<unsigned> known = value_without_search(board, piece)) return *known;
  Search& search = search_for(board, piece.cells);
  return remember(board, piece, search.parts.value(search.sum_of(board, piece.cells)));
}

bool PieceSolver::has_value(const CellBoard& board, const Piece& piece, unsigned value) {
  if (const std::optional<unsigned> known = value_without_search(board, piece)) return known == value;
  if (value == 0 && move_to_copycat(board, piece.cells)) return false;
  Search& search = search_for(board, piece.cells);
  const bool has_it = search.parts.has_value(search.sum_of(board, piece.cells), value);
  if (has_it) remember(board, piece, value);
  return has_it;
}

bool PieceSolver::each_move_to(const CellBoard& board, const Piece& piece, unsigned target,
                               absl::FunctionRef<bool(Placement)> visit) {
  const Cells& cells = piece.cells;
  // No value is above the number of moves that can follow.
  if (!misere_ && target >= cells.size() / rules_->cells_named()) return true;
  if (piece.is_strip) {
    for (const Integer& place : strips.moves_to(cells.size(), target)) {
      budget_.spend(16);
      if (!visit(std::minmax(cells[word(place)], cells[word(place) + rules_->cells_named() - 1])))
        return false;
    }
    return true;
  }
  const std::optional<Placement> copycat = target == 0 ? move_to_copycat(board, cells) : std::nullopt;
  if (copycat && !visit(*copycat)) return false;

  Search& search = search_for(board, cells);
  // The search tries light options first, so in this order it has mostly answered the first few already.
  std::vector<std::pair<int, Placement>> moves;
  for (const CellId cell : cells) {
    for (const Placement& placement : rules_->placements_at(board, cell)) {
      if (placement == copycat) continue;
      budget_.spend(8 * cells.size());
      moves.emplace_back(search.parts.weight(search.sum_of(board, cells_after(board, cells, placement))),
                         placement);
    }
  }
  std::ranges::sort(moves);
  return std::ranges::all_of(moves, [&](const auto& move) {
    return !search.parts.has_value(search.sum_of(board, cells_after(board, cells, move.second)), target) ||
           visit(move.second);
  });
}

bool PieceSolver::has_copycat_strategy(const CellBoard& board, const Cells& cells) {
  if (board.graph != nullptr) return false;
  const auto row = [&](CellId cell) { return static_cast<std::int64_t>(cell / board.columns); };
  const auto column = [&](CellId cell) { return static_cast<std::int64_t>(cell % board.columns); };
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const CellId cell = cells[i];
    const CellId opposite = cells[cells.size() - 1 - i];
    if (cell + opposite != cells.front() + cells.back() ||
        row(cell) + row(opposite) != row(cells.front()) + row(cells.back()) ||
        std::abs(row(cell) - row(opposite)) + std::abs(column(cell) - column(opposite)) <= 1)
      return false;
  }
  return true;
}

std::optional<Placement> PieceSolver::move_to_copycat(const CellBoard& board, const Cells& cells) const {
  if (misere_ || board.graph != nullptr) return std::nullopt;
  const CellBox box = board.box_around(cells);
  const auto centre =
      static_cast<CellId>((box.top + (box.rows - 1) / 2) * board.columns + box.left + (box.columns - 1) / 2);
  if (!std::ranges::binary_search(cells, centre)) return std::nullopt;
  for (const Placement& placement : rules_->placements_at(board, centre)) {
    if (has_copycat_strategy(board, cells_after(board, cells, placement))) return placement;
  }
  return std::nullopt;
}

std::size_t PieceSolver::bits_needed(const CellBoard& board, const Cells& cells) {
  if (board.graph != nullptr) return cells.size();
  const CellBox box = board.box_around(cells);
  return box.rows * box.columns;
}

PieceSolver::Search& PieceSolver::search_for(const CellBoard& board, const Cells& cells) {
  for (Search& search : searches_) {
    if (search.is_counted == budget_.is_counting() && search.space->holds(board, cells)) return search;
  }
  if (const std::size_t bits = bits_needed(board, cells); bits > kMostBits) {
    if (board.graph != nullptr)
      throw LimitError(tr("a piece of the board that has {} vertices is past the limit of {} for a search",
                          bits, kMostBits));
    throw LimitError(
        tr("a piece of the board that spans {} cells is past the limit of {} for a search", bits, kMostBits));
  }
  if (searches_.size() >= 16 || budget_.memory_used() > 0.25) searches_.clear();
  for (std::size_t length = strip_values_.size(); length <= kMostBits + 2; ++length)
    strip_values_.push_back(strips.value(length));
  CellSpaceMaker& make = rules_->game == CellGame::cram ? make_cram_space
                         : board.graph != nullptr       ? make_kayles_graph_space
                                                        : make_kayles_grid_space;
  return searches_.emplace_front(make(board, cells, {misere_, strip_values_}, budget_), budget_);
}

Cells PieceSolver::cells_after(const CellBoard& board, const Cells& cells, Placement placement) const {
  Cells rest;
  std::ranges::set_difference(cells, rules_->filled_by(board, placement), std::back_inserter(rest));
  return rest;
}

}  // namespace nimber

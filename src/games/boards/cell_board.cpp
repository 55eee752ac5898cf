#include "games/boards/cell_board.hpp"

#include <numeric>

#include "core/text.hpp"

namespace nimber {

VertexGraph::VertexGraph(NumberSpan ends, Budget& budget)
    : names(ends.begin(), ends.end(), &budget), starts_(&budget), ends_(&budget) {
  budget.require_time(static_cast<double>(ends.size()) * 4e-7);
  sort_unique(names);
  std::pmr::vector<std::pair<CellId, CellId>> arcs(&budget);
  arcs.reserve(ends.size());
  for (std::size_t end = 0; end < ends.size(); end += 2) {
    budget.spend(16);
    const CellId a = vertex_named(ends[end]).value_or(0);
    const CellId b = vertex_named(ends[end + 1]).value_or(0);
    if (a != b) arcs.insert(arcs.end(), {{a, b}, {b, a}});
  }
  sort_unique(arcs);
  starts_.resize(names.size() + 1);
  ends_.reserve(arcs.size());
  for (const auto& [from, to] : arcs) {
    ++starts_[from + 1];
    ends_.push_back(to);
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
}

std::optional<CellId> VertexGraph::vertex_named(const Integer& name) const {
  const auto found = std::ranges::lower_bound(names, name);
  if (found == names.end() || *found != name) return std::nullopt;
  return static_cast<CellId>(found - names.begin());
}

CellBoard::CellBoard(std::size_t row_count, std::size_t column_count, const VertexGraph* own_graph)
    : rows(row_count), columns(column_count), graph(own_graph) {
  expect_to_fit(rows, columns);
  filled_.resize(size() / 32 + 1);
}

CellBoard::CellBoard(StateView state, const VertexGraph* own_graph)
    : CellBoard(saturated_size(state[0]), saturated_size(state[1]), own_graph) {
  std::ranges::transform(state.subspan(2), filled_.begin(),
                         [](const Integer& bits) { return static_cast<std::uint32_t>(word(bits)); });
}

void CellBoard::expect_to_fit(const Integer& rows, const Integer& columns) {
  if (rows * columns > kMostCells)
    throw LimitError(tr("a board of {} cells is past the limit of {}", rows * columns, kMostCells));
}

State CellBoard::state() const {
  std::size_t used = filled_.size();
  while (used > 1 && filled_[used - 1] == 0) --used;
  State state = state_of(rows, columns);
  state.insert(state.end(), filled_.data(), filled_.data() + used);
  return state;
}

absl::InlinedVector<CellId, 4> CellBoard::neighbours(CellId cell) const {
  absl::InlinedVector<CellId, 4> found;
  const auto add = [&](std::size_t other) {
    if (is_free(other)) found.push_back(static_cast<CellId>(other));
  };
  if (graph != nullptr) {
    std::ranges::for_each(graph->neighbours(cell), add);
    return found;
  }
  if (cell >= columns) add(cell - columns);
  if (cell % columns > 0) add(cell - 1);
  if (cell % columns + 1 < columns) add(cell + 1);
  if (cell + columns < size()) add(cell + columns);
  return found;
}

Cells CellBoard::free_cells() const {
  Cells cells;
  for (CellId cell = 0; cell < size(); ++cell) {
    if (is_free(cell)) cells.push_back(cell);
  }
  return cells;
}

void CellBoard::each_piece(Budget& budget, absl::FunctionRef<void(const Piece&)> visit) const {
  Reservation memory(budget);
  std::vector<bool> is_seen(size());
  Piece piece;
  for (CellId first = 0; first < size(); ++first) {
    if (!is_free(first) || is_seen[first]) continue;
    piece.cells.assign(1, first);
    is_seen[first] = true;
    std::size_t most_neighbours = 0;
    std::optional<CellId> end;
    for (std::size_t i = 0; i < piece.cells.size(); ++i) {
      const auto next = neighbours(piece.cells[i]);
      budget.spend(1 + next.size());
      memory.resize(3 * sizeof(CellId) * piece.cells.capacity());
      most_neighbours = std::max(most_neighbours, next.size());
      if (next.size() <= 1 && !end) end = piece.cells[i];
      for (const CellId cell : next) {
        if (!is_seen[cell]) piece.cells.push_back(cell);
        is_seen[cell] = true;
      }
    }
    piece.is_strip = end && most_neighbours <= 2;
    piece.cells[0] = end.value_or(first);
    for (std::size_t i = 1; piece.is_strip && i < piece.cells.size(); ++i) {
      const auto next = neighbours(piece.cells[i - 1]);
      piece.cells[i] = i > 1 && next[0] == piece.cells[i - 2] ? next[1] : next[0];
    }
    if (!piece.is_strip) {
      piece.cells[0] = first;
      std::ranges::sort(piece.cells);
    }
    visit(piece);
  }
}

CellBox CellBoard::box_around(const Cells& cells) const {
  const auto [first, last] = std::ranges::minmax(cells);
  const auto [left, right] = std::ranges::minmax(cells, {}, [&](CellId cell) { return cell % columns; });
  return {first / columns, left % columns, last / columns - first / columns + 1,
          right % columns - left % columns + 1};
}

}  // namespace nimber

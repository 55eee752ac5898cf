// The functions of grids and graphs. A cell is a pair [row, column], and a graph a list of edges [u, v].
#include <absl/container/fixed_array.h>

#include <numeric>
#include <stdexcept>

#include "language/functions.hpp"

namespace nimber {
namespace {

constexpr std::array<std::array<Word, 2>, 4> kSides{{{-1, 0}, {0, -1}, {0, 1}, {1, 0}}};

bool has_cell(const WordStates& rows, Word row, Word column) {
  return static_cast<std::size_t>(row) < rows.size() && static_cast<std::size_t>(column) < rows[row].size();
}

void list_cells(const WordStates& rows, std::optional<Word> wanted, ListBuilder& out) {
  for (Word row = 0; row < std::ssize(rows); ++row) {
    for (Word column = 0; column < std::ssize(rows[row]); ++column) {
      if (!wanted || rows[row][column] == wanted) out.add_item(std::array{row, column});
    }
  }
}

void list_near_cells(const WordStates& rows, Word row, Word column, ListBuilder& out) {
  if (!has_cell(rows, row, column)) throw Fault{tr("the grid has no cell ({}, {})", row, column)};
  for (const auto [down, right] : kSides) {
    if (has_cell(rows, row + down, column + right)) out.add_item(std::array{row + down, column + right});
  }
}

/// Each connected part of the cells that are not walls, in the least rectangle around it.
void list_grid_parts(const WordStates& rows, Word wall, ListBuilder& out, Budget& budget) {
  // 1. Mark the free cells in a rectangle with a border, where no step needs a test.
  std::size_t span = 1;
  for (std::size_t row = 0; row < rows.size(); ++row) span = std::max(span, rows[row].size() + 1);
  budget.require_room(rows.size() + 2, 16 * span);
  absl::FixedArray<bool> is_free((rows.size() + 2) * span, false);
  for (std::size_t row = 0; row < rows.size(); ++row)
    std::ranges::transform(rows[row], &is_free[(row + 1) * span], [=](Word cell) { return cell != wall; });

  struct Place {
    std::uint32_t row;
    std::uint32_t column;
  };
  absl::FixedArray<Place, 256> cells(rows.start(rows.size()) + 1);
  for (std::uint32_t top = 0; top < rows.size(); ++top) {
    for (std::uint32_t first = 0; first + 1 < span; ++first) {
      if (!is_free[(top + 1) * span + first]) continue;
      // 2. Flood-fill from each cell that is still free.
      std::size_t count = 0;
      const auto take = [&](std::size_t mark, Place place) {
        cells[count] = place;
        count += std::exchange(is_free[mark], false) ? 1 : 0;
      };
      take((top + 1) * span + first, {top, first});
      std::uint32_t bottom = top;
      std::uint32_t left = first;
      std::uint32_t right = first;
      for (std::size_t i = 0; i < count; ++i) {
        const auto [row, column] = cells[i];
        const std::size_t mark = (row + 1) * span + column;
        bottom = std::max(bottom, row);
        left = std::min(left, column);
        right = std::max(right, column);
        take(mark - span, {row - 1, column});
        take(mark - 1, {row, column - 1});
        take(mark + 1, {row, column + 1});
        take(mark + span, {row + 1, column});
      }
      // 3. Lay the part out as a grid.
      const std::size_t height = bottom - top + 1;
      const std::size_t width = right - left + 1;
      Word* const part = out.words.extend(height * width);
      std::fill_n(part, height * width, wall);
      for (const auto [row, column] : std::span(cells).first(count))
        part[(row - top) * width + column - left] = rows[row][column];
      for (std::size_t row = 1; row <= height; ++row) out.words.push(static_cast<Word>(row * width));
      out.words.push(static_cast<Word>(height));
      out.end_item();
      budget.spend(height * width);
    }
  }
}

/// Columns become rows. With `turns`, each column is read from the bottom, which turns the grid clockwise.
void transpose(const WordStates& rows, bool turns, ListBuilder& out) {
  for (std::size_t row = 1; row < rows.size(); ++row) {
    if (rows[row].size() != rows[0].size()) throw Fault{tr("the rows of this grid differ in length")};
  }
  for (std::size_t column = 0; rows.size() > 0 && column < rows[0].size(); ++column, out.end_item()) {
    for (std::size_t row = 0; row < rows.size(); ++row)
      out.words.push(rows[turns ? rows.size() - 1 - row : row][column]);
  }
}

/// An edge may have more numbers, such as a weight.
std::array<Word, 2> ends_of(WordRow edge) {
  if (edge.size() < 2)
    throw Fault{
        tr("an edge needs two vertices, but one is {}", spell({.list = edge}, Type::list, Detail::brief))};
  return {edge[0], edge[1]};
}

void list_near_vertices(const WordStates& edges, Word vertex, Stack<Word>& out) {
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const auto [u, v] = ends_of(edges[i]);
    if (u == vertex || v == vertex) out.push(u == vertex ? v : u);
  }
  std::ranges::sort(out);
  out.pop(std::ranges::unique(out).size());
}

/// The connected components on the `given` vertices, each ascending, ordered by their least vertex.
void list_graph_parts(const WordStates& edges, WordRow given, ListBuilder& out, Budget& budget) {
  std::pmr::vector<Word> vertices(given.begin(), given.end(), &budget);
  sort_unique(vertices);
  std::pmr::vector<std::size_t> leaders(vertices.size(), &budget);
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto leader_of = [&](std::size_t place) {
    while (leaders[place] != place) place = leaders[place] = leaders[leaders[place]];
    return place;
  };
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const auto [u, v] = ends_of(edges[i]);
    const auto first = std::ranges::equal_range(vertices, u);
    const auto second = std::ranges::equal_range(vertices, v);
    if (first.empty() || second.empty()) continue;
    const std::size_t a = leader_of(first.begin() - vertices.begin());
    const std::size_t b = leader_of(second.begin() - vertices.begin());
    leaders[std::max(a, b)] = std::min(a, b);
  }
  std::pmr::vector<std::pair<std::size_t, Word>> members(&budget);
  for (std::size_t i = 0; i < vertices.size(); ++i) members.emplace_back(leader_of(i), vertices[i]);
  std::ranges::sort(members);
  for (std::size_t i = 0; i < members.size(); ++i) {
    out.words.push(members[i].second);
    if (i + 1 == members.size() || members[i + 1].first != members[i].first) out.end_item();
  }
}

}  // namespace

Datum call_on_board(const Call& call) {
  const auto& [op, type, a, b, c, d, out, budget] = call;
  const WordStates rows = rows_of(a.list);
  budget.spend(op == Op::near_cells ? 1 : a.list.size() + b.list.size());
  switch (op) {
    case Op::replace_cell: {
      const std::size_t row = checked::place_in(rows.size(), b.number);
      out.add(a.list);
      out.words[rows.start(row) + checked::place_in(rows[row].size(), c.number)] = d.number;
      break;
    }
    case Op::cells:
    case Op::cells_with:
      list_cells(rows, op == Op::cells ? std::nullopt : std::optional(b.number), out);
      break;
    case Op::near_cells:
      list_near_cells(rows, b.number, c.number, out);
      break;
    case Op::grid_parts:
      list_grid_parts(rows, b.number, out, budget);
      break;
    case Op::mirrored:
      out.add(a.list);
      for (std::size_t row = 0; row < rows.size(); ++row)
        std::ranges::reverse_copy(rows[row], out.words.data() + rows.start(row));
      break;
    case Op::transposed:
    case Op::turned:
      transpose(rows, op == Op::turned, out);
      break;
    case Op::near_vertices:
      list_near_vertices(rows, b.number, out.words);
      break;
    case Op::graph_parts:
      list_graph_parts(rows, b.list, out, budget);
      break;
    default:
      throw std::logic_error("not a function of grids or graphs");
  }
  return {.list = out.finish()};
}

}  // namespace nimber

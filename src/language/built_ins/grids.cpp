// The functions of grids and matrices. A cell is a pair [row, column].
#include <absl/container/fixed_array.h>
#include <array>

#include "language/built_ins/table.hpp"

namespace nimber {
namespace {

/// The rows of the first operand, with a charge for one pass over the operands.
WordStates charged_rows(const Call& call) {
  call.budget.spend(call.a.list.size() + call.b.list.size());
  return rows_of(call.a.list);
}

bool has_cell(const WordStates& rows, Word row, Word column) {
  return static_cast<std::size_t>(row) < rows.size() && static_cast<std::size_t>(column) < rows[row].size();
}

/// The steps to the cells that share a side with a cell, or a corner too, in the order of reading.
std::span<const std::array<int, 2>> steps_to(Word neighbours) {
  static constexpr std::array<std::array<int, 2>, 4> kBeside{{{-1, 0}, {0, -1}, {0, 1}, {1, 0}}};
  static constexpr std::array<std::array<int, 2>, 8> kAround{
      {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}}};
  if (neighbours == 4) return kBeside;
  if (neighbours == 8) return kAround;
  throw Fault{tr("a cell has 4 neighbours, or 8 with the diagonal ones, not {}", neighbours)};
}

void require_rectangle(const WordStates& rows, std::string_view message) {
  for (std::size_t row = 1; row < rows.size(); ++row) {
    if (rows[row].size() != rows[0].size()) throw Fault{std::string(translated(message))};
  }
}

Datum with_cell(const Call& call) {
  const WordStates rows = charged_rows(call);
  const std::size_t row = checked::place_in(rows.size(), call.b.number);
  call.result.add(call.a.list);
  call.result.words[rows.start(row) + checked::place_in(rows[row].size(), call.c.number)] = call.d.number;
  return call.finish();
}

Datum list_cells(const Call& call, bool of_all) {
  const WordStates rows = charged_rows(call);
  for (Word row = 0; row < std::ssize(rows); ++row) {
    for (Word column = 0; column < std::ssize(rows[row]); ++column) {
      if (of_all || rows[row][column] == call.b.number) call.result.add_item(std::array{row, column});
    }
  }
  return call.finish();
}

Datum list_near_cells(const Call& call) {
  call.budget.spend();
  const WordStates rows = rows_of(call.a.list);
  const Word row = call.b.number;
  const Word column = call.c.number;
  if (!has_cell(rows, row, column)) throw Fault{tr("the grid has no cell ({}, {})", row, column)};
  for (const auto [down, right] : steps_to(call.d.number)) {
    if (has_cell(rows, row + down, column + right))
      call.result.add_item(std::array{row + down, column + right});
  }
  return call.finish();
}

struct Spot {
  std::uint32_t row;
  std::uint32_t column;
};

/// Visits each connected group of the cells that equal the second operand, or of those that do not.
template <typename Visit>
void each_group(const Call& call, const WordStates& rows, bool of_equal, Visit visit) {
  // The cells are marked in a rectangle with a border, where no step needs a test.
  const auto steps = steps_to(call.c.number);
  std::size_t span = 1;
  for (std::size_t row = 0; row < rows.size(); ++row) span = std::max(span, rows[row].size() + 1);
  if (rows.size() * span > 1024) call.budget.require_room(rows.size() + 3, 16 * span);
  absl::FixedArray<bool> marks((rows.size() + 2) * span + 1, false);
  bool* const is_free = &marks[span + 1];
  for (std::size_t row = 0; row < rows.size(); ++row)
    std::ranges::transform(rows[row], &is_free[row * span],
                           [&](Word cell) { return (cell == call.b.number) == of_equal; });

  absl::FixedArray<Spot, 256> cells(rows.start(rows.size()) + 1);
  for (std::uint32_t top = 0; top < rows.size(); ++top) {
    for (std::uint32_t first = 0; first + 1 < span; ++first) {
      if (!std::exchange(is_free[top * span + first], false)) continue;
      cells[0] = {top, first};
      std::size_t count = 1;
      for (std::size_t i = 0; i < count; ++i) {
        const auto [row, column] = cells[i];
        bool* const here = is_free + row * span + column;
        for (const auto [down, right] : steps) {
          cells[count] = {row + down, column + right};
          count += std::exchange(here[down * static_cast<Word>(span) + right], false) ? 1 : 0;
        }
      }
      visit(std::span(cells).first(count));
    }
  }
}

/// Each part that walls separate, in the least rectangle around it.
Datum list_grid_parts(const Call& call) {
  const WordStates rows = charged_rows(call);
  ListBuilder& out = call.result;
  each_group(call, rows, false, [&](std::span<Spot> cells) {
    const std::uint32_t top = cells[0].row;
    std::uint32_t bottom = top;
    std::uint32_t left = cells[0].column;
    std::uint32_t right = left;
    for (const auto [row, column] : cells) {
      bottom = std::max(bottom, row);
      left = std::min(left, column);
      right = std::max(right, column);
    }
    const std::size_t height = bottom - top + 1;
    const std::size_t width = right - left + 1;
    Word* const part = out.words.extend(height * width);
    std::fill_n(part, height * width, call.b.number);
    for (const auto [row, column] : cells) part[(row - top) * width + column - left] = rows[row][column];
    for (std::size_t row = 1; row <= height; ++row) out.words.push(static_cast<Word>(row * width));
    out.words.push(static_cast<Word>(height));
    out.end_item();
    call.budget.spend(height * width);
  });
  return call.finish();
}

Datum list_groups(const Call& call) {
  Stack<Word>& words = call.result.words;
  each_group(call, charged_rows(call), true, [&](std::span<Spot> cells) {
    std::ranges::sort(cells, {}, [](Spot cell) { return std::pair(cell.row, cell.column); });
    for (const auto [row, column] : cells) call.result.add(std::array<Word, 2>{row, column});
    for (Word i = 1; i <= std::ssize(cells); ++i) words.push(2 * i);
    words.push(std::ssize(cells));
    call.result.end_item();
  });
  return call.finish();
}

Datum mirror(const Call& call) {
  const WordStates rows = charged_rows(call);
  call.result.add(call.a.list);
  for (std::size_t row = 0; row < rows.size(); ++row)
    std::ranges::reverse_copy(rows[row], call.result.words.data() + rows.start(row));
  return call.finish();
}

Datum transpose(const Call& call) {
  const WordStates rows = charged_rows(call);
  require_rectangle(rows, translatable("the rows of this grid differ in length"));
  for (std::size_t column = 0; rows.size() > 0 && column < rows[0].size(); ++column, call.result.end_item()) {
    for (std::size_t row = 0; row < rows.size(); ++row) call.result.words.push(rows[row][column]);
  }
  return call.finish();
}

Bounds of_cells(const OperandBounds& of) { return {0, of.a.length, of.a.length * of.a.length + 8}; }

}  // namespace

// clang-format off
std::vector<BuiltIn> built_ins_of_grids() {
  return {
{.name = "replace", .signature = "Gnnf>L", .op = Op::replace_cell, .run = with_cell,
 .bounds = [](const auto& of) { return of.a.with(of.last); },
 .cpp = {"replaced_cell($0, $1, $2, $3)", R"(
template <typename T>
T replaced_cell(T rows, Number row, Number column, const typename T::value_type::value_type& cell) {
  auto& line = rows[row < 0 ? len(rows) + row : row];
  line = replaced(line, column, cell);
  return rows;
})"},
 .python = {"replaced_cell($0, $1, $2, $3)", R"(
def replaced_cell(rows, row, column, cell):
    return replaced(rows, row, replaced(rows[row], column, cell)))"}, .may_fail = true},

{.name = "cells", .signature = "G>m", .run = [](const Call& call) { return list_cells(call, true); }, .bounds = of_cells,
 .cpp = {"cells($0)", R"(
template <typename T>
std::vector<List> cells(const T& rows) {
  std::vector<List> all;
  for (Number row = 0; row < len(rows); ++row) {
    for (Number column = 0; column < len(rows[row]); ++column) all.push_back({row, column});
  }
  return all;
})"},
 .python = {"cells($0)", R"(
def cells(rows):
    return tuple((r, c) for r, row in enumerate(rows) for c in range(len(row))))"}},

{.name = "cells", .signature = "Gf>m", .run = [](const Call& call) { return list_cells(call, false); }, .bounds = of_cells,
 .cpp = {"cells_with($0, $1)", R"(
template <typename T>
std::vector<List> cells_with(const T& rows, const typename T::value_type::value_type& wanted) {
  std::vector<List> some;
  for (const List& cell : cells(rows)) {
    if (rows[cell[0]][cell[1]] == wanted) some.push_back(cell);
  }
  return some;
})"},
 .python = {"cells_with($0, $1)", R"(
def cells_with(rows, wanted):
    return tuple((r, c) for r, c in cells(rows) if rows[r][c] == wanted))"}},

{.name = "neighbours", .signature = "Gnnn>m", .run = list_near_cells, .bounds = of_cells,
 .cpp = {"cells_beside($0, $1, $2, $3)", R"(
// There are 4, or 8 with the diagonal ones.
template <typename T>
std::vector<List> cells_beside(const T& rows, Number row, Number column, Number count) {
  std::vector<List> near;
  for (Number r = std::max<Number>(row - 1, 0); r <= row + 1 && r < len(rows); ++r) {
    for (Number c = std::max<Number>(column - 1, 0); c <= column + 1 && c < len(rows[r]); ++c) {
      if ((r != row || c != column) && (count == 8 || r == row || c == column)) near.push_back({r, c});
    }
  }
  return near;
})"},
 .python = {"cells_beside($0, $1, $2, $3)", R"(
def cells_beside(rows, row, column, count):
    return tuple(
        (r, c)
        for r in range(max(row - 1, 0), min(row + 2, len(rows)))
        for c in range(max(column - 1, 0), min(column + 2, len(rows[r])))
        if (r, c) != (row, column) and (count == 8 or r == row or c == column)
    ))"}, .may_fail = true},

{.name = "groups", .signature = "Gfn>q", .run = list_groups, .bounds = of_cells,
 .cpp = {"groups($0, $1, $2)", R"(
// The connected groups of the cells that hold this, or of those that do not.
template <typename T>
std::vector<std::vector<List>> groups(const T& rows, const typename T::value_type::value_type& wanted,
                                      Number neighbours, bool of_equal = true) {
  std::vector<std::vector<List>> all;
  std::set<List> left;
  for (const List& cell : cells(rows)) {
    if ((rows[cell[0]][cell[1]] == wanted) == of_equal) left.insert(cell);
  }
  while (!left.empty()) {
    std::vector<List> group{left.extract(left.begin()).value()};
    for (Number i = 0; i < len(group); ++i) {
      for (const List& cell : cells_beside(rows, group[i][0], group[i][1], neighbours)) {
        if (left.erase(cell) > 0) group.push_back(cell);
      }
    }
    all.push_back(sorted(group));
  }
  return all;
})"},
 .python = {"groups($0, $1, $2)", R"(
def groups(rows, wanted, neighbours, of_equal=True):
    left = {(r, c) for r, c in cells(rows) if (rows[r][c] == wanted) == of_equal}
    found = []
    for first in sorted(left):
        group = [first] if first in left else []
        left.discard(first)
        for r, c in group:
            near = left.intersection(cells_beside(rows, r, c, neighbours))
            left -= near
            group += near
        found.append(tuple(sorted(group)))
    return tuple(filter(None, found)))"}, .may_fail = true},

{.name = "components", .signature = "Gfn>P", .run = list_grid_parts,
 .bounds = [](const auto& of) { return Bounds{of.all.low, of.all.high, of.a.length * of.a.length}; },
 .cpp = {"grid_parts($0, $1, $2)", R"(
// Each connected part of the cells that are no walls, in the least rectangle around it.
template <typename T>
std::vector<T> grid_parts(const T& rows, const typename T::value_type::value_type& wall, Number neighbours) {
  std::vector<T> parts;
  for (const std::vector<List>& group : groups(rows, wall, neighbours, false)) {
    Number top = group[0][0], from = group[0][1], to = from;
    for (const List& cell : group) from = std::min(from, cell[1]), to = std::max(to, cell[1]);
    T& part = parts.emplace_back(group.back()[0] - top + 1, typename T::value_type(to - from + 1, wall));
    for (const List& cell : group) part[cell[0] - top][cell[1] - from] = rows[cell[0]][cell[1]];
  }
  return parts;
})"},
 .python = {"grid_parts($0, $1, $2)", R"(
def grid_parts(rows, wall, neighbours):
    collect = "".join if isinstance(wall, str) else tuple
    parts = []
    for group in groups(rows, wall, neighbours, False):
        inside = set(group)
        columns = range(min(c for _, c in group), max(c for _, c in group) + 1)
        parts.append(tuple(
            collect(rows[r][c] if (r, c) in inside else wall for c in columns)
            for r in range(group[0][0], group[-1][0] + 1)
        ))
    return tuple(parts))"}, .may_fail = true},

{.name = "mirrored", .signature = "G>L", .run = mirror, .bounds = like_first,
 .cpp = {"mirrored($0)", R"(
template <typename T>
T mirrored(T rows) {
  for (auto& row : rows) std::reverse(row.begin(), row.end());
  return rows;
})"},
 .python = {"mirrored($0)", R"(
def mirrored(rows):
    return tuple(row[::-1] for row in rows))"}},

{.name = "transposed", .signature = "G>L", .run = transpose, .bounds = like_first,
 .cpp = {"transposed($0)", R"(
template <typename T>
T transposed(const T& rows) {
  T columns(rows.empty() ? 0 : rows[0].size());
  for (const auto& row : rows) {
    for (Number i = 0; i < len(row); ++i) columns[i].push_back(row[i]);
  }
  return columns;
})"},
 .python = {"transposed($0)", R"(
def transposed(rows):
    return tuple("".join(column) if isinstance(rows[0], str) else column for column in zip(*rows)))"}, .may_fail = true},

{.name = "(matrix)", .signature = "m>m", .op = Op::as_matrix,
 .run = [](const Call& call) { return require_rectangle(rows_of(call.a.list), kRaggedMatrix), call.a; },
 .bounds = like_first, .cpp = {"@0"}, .python = {"@0"}, .may_fail = true},
  };
}
// clang-format on

}  // namespace nimber

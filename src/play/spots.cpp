#include "play/spots.hpp"

#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>

namespace nimber {
namespace {

using Spots = std::vector<Spot>;
using CellRow = std::vector<std::string>;

/// `left` is what the move's state becomes. A state is either one row of the board or the whole board.
Spots stones_taken(const Board& board, std::size_t state_count, std::size_t state, NumberSpan left,
                   bool may_split) {
  Spots spots;
  if (board.numbers.size() != state_count) {
    for (std::size_t row = 0; row < left.size(); ++row) {
      if (left[row] < board.numbers[row]) spots.push_back({row, left[row]});
    }
    return spots;
  }
  for (const Integer& heap : left) {
    if (heap < board.numbers[state]) spots.push_back({state, heap});
  }
  if (left.empty() || (may_split && left.size() == 1)) spots.push_back({state, 0});
  return spots;
}

Spots cells_named(const Grid& grid, std::size_t index, NumberSpan numbers) {
  Spots spots;
  for (std::size_t i = 0; i < numbers.size(); i += grid.is_strip ? 1 : 2) {
    spots.push_back(grid.is_strip ? Spot{index, 0, numbers[i] - grid.first}
                                  : Spot{index, numbers[i] - grid.first, numbers[i + 1] - grid.first});
  }
  return spots;
}

/// `first` and `last` are what remains of the row: its two ends after a split, and else the same object.
std::vector<std::size_t> columns_changed(const CellRow& row, const CellRow& first, const CellRow& last,
                                         bool is_sorted) {
  const bool is_split = &first != &last;
  const std::size_t start = std::ranges::mismatch(row, first).in1 - row.begin();
  const std::size_t ending =
      std::ranges::mismatch(row.rbegin(), row.rend(), last.rbegin(), last.rend()).in1 - row.rbegin();
  const std::size_t end = row.size() - std::min(ending, is_split ? ending : first.size() - start);
  std::vector<std::size_t> columns;
  for (std::size_t i = 0; i < row.size(); ++i) {
    const bool is_changed =
        is_sorted && !is_split ? std::ranges::count(row, row[i]) > std::ranges::count(first, row[i])
        : !is_split && first.size() == row.size() ? row[i] != first[i]
                                                  : i >= start && i < std::max(end, start + 1);
    if (is_changed) columns.push_back(i);
  }
  return columns;
}

/// The pairs such as "(2, 3)" in a user's own words for a move.
Numbers pairs_in(std::string_view words) {
  Numbers numbers;
  for (std::size_t at = 0; (at = words.find('(', at)) != std::string_view::npos; ++at) {
    const std::vector<std::string> pair =
        absl::StrSplit(std::string(words.substr(at + 1, words.find(')', at) - at - 1)), ',');
    std::array<int, 2> place{};
    if (pair.size() == 2 && absl::SimpleAtoi(pair[0], &place.front()) &&
        absl::SimpleAtoi(pair[1], &place.back()))
      numbers.insert(numbers.end(), place.begin(), place.end());
  }
  return numbers;
}

/// A user's move has no cells in its label, so they are found by comparing the grids of one field. Empty if
/// a board has changed its shape, which leaves no telling where its cells have gone.
std::optional<Spots> cells_changed(const Grid& grid, std::size_t index, const Board& after, bool is_sorted) {
  std::vector<const Grid*> left;
  for (const Grid& other : after.grids) {
    if (other.title == grid.title) left.push_back(&other);
  }
  const auto shape_of = [](const Grid& own) {
    return std::pair(own.rows.size(), own.rows.empty() ? 0 : own.rows[0].size());
  };
  if (!grid.is_strip && (left.size() != 1 || shape_of(*left[0]) != shape_of(grid))) return std::nullopt;
  const CellRow gone;
  Spots spots;
  for (std::size_t row = 0; row < grid.rows.size(); ++row) {
    for (const std::size_t column :
         columns_changed(grid.rows[row], left.empty() ? gone : left.front()->rows[row],
                         left.empty() ? gone : left.back()->rows[row], is_sorted))
      spots.push_back({index, row, column});
  }
  return spots;
}

/// Edges of several colours may have the same ends.
Spot edge_cut(const Diagram& before, const Diagram& after, NumberSpan ends) {
  Spot spot(ends.begin(), ends.end());
  for (const Side side : kSides) {
    const auto is_such = [&](const Diagram::Edge& edge) {
      return edge.from == ends[0] && edge.to == ends[1] && edge.owner == side;
    };
    if (std::ranges::count_if(after.edges, is_such) < std::ranges::count_if(before.edges, is_such))
      spot.emplace_back(side == Side::left ? 1 : 2);
  }
  return spot;
}

bool is_sorted_field(const Vocabulary& names, const std::string& name) {
  const std::size_t field = std::ranges::find(names.coordinates, name) - names.coordinates.begin();
  return field < names.kinds.size() &&
         (names.kinds[field] == FieldKind::set || names.kinds[field] == FieldKind::multiset);
}

}  // namespace

Board board_of(const Position& position, std::size_t part, StateList& seen) {
  const auto& [game, states] = position.parts[part];
  seen = as_seen_by(game->positive ? opponent_of(position.to_move) : position.to_move, *game, states);
  return game->notation->board(seen);
}

std::vector<Spot> spots_of(const Position& position, const Board& board, const PlacedMove& move) {
  const Game& game = position.game(move.place);
  const NumberSpan named = move.move.label.numbers;
  const StateList left = as_seen_by(Side::left, game, move.move.after);
  Spots spots;
  switch (board.shape) {
    case Board::Shape::none:
      break;
    case Board::Shape::heaps:
      return stones_taken(board, position.parts[move.place.part].states.size(), move.place.state,
                          game.notation->board(left).numbers, game.traits().may_split);
    case Board::Shape::queen:
      return {{left[0].begin(), left[0].end()}};
    case Board::Shape::shelf:
      return {{game.notation->board(left).items.size()}};
    case Board::Shape::diagram:
      if (board.diagram.kind == Diagram::Kind::bush)
        return {edge_cut(board.diagram, game.notation->board(left).diagram, named)};
      for (const Integer& vertex : named) spots.push_back({vertex});
      break;
    case Board::Shape::grids:
      const bool is_users = board.grids[0].pieces >= Grid::Pieces::letters;
      const Board after = is_users ? game.notation->board(left) : Board();
      for (std::size_t i = 0; i < board.grids.size(); ++i) {
        const Grid& grid = board.grids[i];
        if (grid.state != move.place.state) continue;
        if (!is_users) return cells_named(grid, i, named);
        const auto changed =
            cells_changed(grid, i, after, is_sorted_field(game.notation->vocabulary, grid.title));
        std::ranges::copy(
            changed ? *changed : cells_named(grid, i, pairs_in(position.describe(move, Detail::brief))),
            std::back_inserter(spots));
      }
  }
  return spots;
}

}  // namespace nimber

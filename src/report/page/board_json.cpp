#include "report/page/board_json.hpp"

namespace nimber {
namespace {

bool is_drawable(const Board& board) {
  const auto all_within = [](NumberSpan numbers, std::int64_t most) {
    return numbers.empty() || std::ranges::max(numbers) <= most;
  };
  if (board.shape == Board::Shape::shelf)
    return board.items.size() <= 60 && all_within(board.items, 999'999) &&
           all_within(board.numbers, 999'999'999);
  return board.numbers.size() <= Board::kMostStates && board.diagram.edges.size() <= Diagram::kMostEdges &&
         all_within(board.numbers, board.shape == Board::Shape::queen ? 30 : 60);
}

void write_numbers(NumberSpan numbers, JsonWriter& json) {
  json.open('[');
  for (const Integer& number : numbers) json.string(show(number));
  json.close(']');
}

void write_grid(const Grid& grid, JsonWriter& json) {
  constexpr std::array<std::string_view, 7> kPieces{"tiles",  "chocolate", "coins", "animals",
                                                    "stones", "letters",   "items"};
  json.open('{').key("pieces").string(kPieces[static_cast<std::size_t>(grid.pieces)]);
  json.key("title").string(grid.title).key("first").number(static_cast<std::int64_t>(grid.first));
  json.key("is_strip").boolean(grid.is_strip).key("rows").open('[');
  for (const std::vector<std::string>& row : grid.rows) {
    json.open('[');
    for (const std::string& cell : row) json.string(cell);
    json.close(']');
  }
  json.close(']').close('}');
}

void write_diagram(const Diagram& diagram, JsonWriter& json) {
  constexpr std::array<std::string_view, 3> kKinds{"arrows", "lines", "bush"};
  json.open('{').key("kind").string(kKinds[static_cast<std::size_t>(diagram.kind)]);
  write_numbers(diagram.vertices, json.key("vertices"));
  write_numbers(diagram.marked, json.key("marked"));
  json.key("edges").open('[');
  for (const auto& [from, to, owner] : diagram.edges) {
    json.open('{').key("from").string(show(from)).key("to").string(show(to));
    json.key("owner").string(!owner ? "both" : owner == Side::left ? "left" : "right").close('}');
  }
  json.close(']').close('}');
}

}  // namespace

Board drawable_board(const Position& position, std::size_t part, StateList& seen) {
  Board board = board_of(position, part, seen);
  return is_drawable(board) ? std::move(board) : Board();
}

void write_board(const Board& board, JsonWriter& json) {
  constexpr std::array<std::string_view, 6> kShapes{"none", "heaps", "queen", "shelf", "grids", "diagram"};
  json.open('{').key("shape").string(kShapes[static_cast<std::size_t>(board.shape)]);
  write_numbers(board.numbers, json.key("numbers"));
  write_numbers(board.items, json.key("items"));
  json.key("has_steps").boolean(board.has_steps).key("grids").open('[');
  for (const Grid& grid : board.grids) write_grid(grid, json);
  write_diagram(board.diagram, json.close(']').key("diagram"));
  json.close('}');
}

void write_spots(std::span<const Spot> spots, JsonWriter& json) {
  json.open('[');
  for (const Spot& spot : spots) json.string(join(spot, ","));
  json.close(']');
}

}  // namespace nimber

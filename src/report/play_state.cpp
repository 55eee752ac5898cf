#include "report/play_state.hpp"

#include "report/json_writer.hpp"
#include "solver/catalogue.hpp"

namespace nimber {
namespace {

constexpr std::size_t kMostMoves = 1000;

/// Larger boards are shown as text.
bool is_drawable(const Board& board) {
  const auto all_within = [](NumberSpan numbers, std::int64_t most) {
    return numbers.empty() || std::ranges::max(numbers) <= most;
  };
  if (board.shape == Board::Shape::shelf)
    return board.items.size() <= 60 && all_within(board.items, 999'999) &&
           all_within(board.numbers, 999'999'999);
  return board.shape != Board::Shape::none && board.numbers.size() <= 16 &&
         all_within(board.numbers, board.shape == Board::Shape::queen ? 30 : 60);
}

void write_numbers(NumberSpan numbers, JsonWriter& json) {
  json.open('[');
  for (const Integer& number : numbers) json.number(word(number));
  json.close(']');
}

/// A drawing in text comes only with the position itself, and not with each move.
void write_board(const Position& position, std::size_t index, bool has_drawing, JsonWriter& json) {
  static constexpr std::array<std::string_view, 4> kShapes{"none", "heaps", "queen", "shelf"};
  const GamePointer& game = position.parts[index].game;
  const Part part{game, as_seen_by(position.to_move, *game, position.parts[index].states)};
  Board board = part.game->notation->board(part.states);
  json.open('{');
  if (has_drawing) json.key("drawing").string(fmt::to_string(fmt::join(board.lines, "\n")));
  if (!is_drawable(board)) board = {};
  json.key("shape")
      .string(kShapes[static_cast<std::size_t>(board.shape)])
      .key("row_name")
      .string(board.row_name);
  write_numbers(board.numbers, json.key("numbers"));
  write_numbers(board.items, json.key("items"));
  json.key("text")
      .string(part.game->notation->write(part.states, Detail::brief))
      .key("rules")
      .string(rules_in_words(*part.game))
      .close('}');
}

void write_move(const Position& position, const PlacedMove& move, JsonWriter& json, Budget& budget) {
  const Position after = position.after(move);
  const std::string to = after.text(Detail::full);
  budget.spend(to.size());
  json.open('{')
      .key("text")
      .string(position.describe(move, Detail::brief))
      .key("to")
      .string(to)
      .key("gain")
      .integer(move.move.gain);
  json.key("part").number(static_cast<std::int64_t>(move.place.part));
  write_board(after, move.place.part, false, json.key("board"));
  json.close('}');
}

}  // namespace

void write_move(const Position& position, const PlacedMove& move, Output& out, Budget& budget) {
  JsonWriter json(out);
  write_move(position, move, json, budget);
}

void write_play_state(const Position& position, const Advice& advice, std::string_view explanation,
                      Output& out, Budget& budget) {
  JsonWriter json(out);
  json.open('{')
      .key("position")
      .string(position.text(Detail::full))
      .key("winner")
      .string(name_of(advice.verdict.winner));
  json.notes(position.notes());
  json.key("score")
      .integer(advice.verdict.score)
      .key("explanation")
      .string(explanation)
      .key("boards")
      .open('[');
  for (std::size_t part = 0; part < position.parts.size(); ++part) write_board(position, part, true, json);
  const PlacedMoves moves = first_moves(position, kMostMoves, budget);
  json.close(']').key("has_more_moves").boolean(moves.size() == kMostMoves).key("moves").open('[');
  for (const PlacedMove& move : moves) write_move(position, move, json, budget);
  json.close(']');
  if (advice.move) write_move(position, *advice.move, json.key("best"), budget);
  json.close('}');
}

}  // namespace nimber

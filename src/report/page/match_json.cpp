#include "report/page/page_json.hpp"

#include "planner/tuning.hpp"
#include "play/spots.hpp"
#include "positions/catalogue.hpp"
#include "problems/problem.hpp"
#include "report/json_writer.hpp"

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
  json.key("title").string(grid.title).key("first").number(grid.first);
  json.key("is_strip").boolean(grid.is_strip).key("rows").open('[');
  for (const std::vector<std::string>& row : grid.rows) json.strings(row);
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

/// A position with the boards of its parts. A board that is too large to draw is blank.
class Scene {
 public:
  explicit Scene(const Position& position) : position_(position), seen_(position.parts.size()) {
    for (std::size_t part = 0; part < seen_.size(); ++part) {
      Board board = board_of(position, part, seen_[part]);
      boards_.push_back(is_drawable(board) ? std::move(board) : Board());
    }
  }

  void write_move(const PlacedMove& move, JsonWriter& json) const {
    json.open('{').key("key").string(move_key(position_, move));
    json.key("text").string(position_.describe(move, Detail::brief)).key("gain").integer(move.move.gain);
    json.key("part").number(move.place.part);
    json.key("spots").open('[');
    for (const Spot& spot : spots_of(position_, boards_[move.place.part], move)) json.string(join(spot, ","));
    json.close(']').close('}');
  }

  void write_parts(JsonWriter& json) const {
    json.open('[');
    for (std::size_t part = 0; part < seen_.size(); ++part) {
      const Game& game = *position_.parts[part].game;
      const StateList typed = as_seen_by(position_.to_move, game, position_.parts[part].states);
      json.open('{').key("text").string(game.notation->write(typed, Detail::brief));
      json.key("rule").string(rules_in_words(game, seen_[part]));
      json.key("is_negative").boolean(game.positive != nullptr);
      json.key("game").string(game.name(Detail::full)).key("name").string(game.name(Detail::brief));
      json.key("has_table").boolean(!game.notation->vocabulary.coordinates.empty());
      json.key("axes").number(game.notation->axes());
      json.key("is_own").boolean(game.program != nullptr).key("has_problem").boolean(has_problem(game));
      write_board(boards_[part], json.key("board"));
      json.close('}');
    }
    json.close(']');
  }

 private:
  const Position& position_;
  std::vector<StateList> seen_;
  std::vector<Board> boards_;
};

/// Returns whether all moves were written. A position with far too many must still be shown.
bool write_first_moves(const Position& position, const Scene& scene, JsonWriter& json, Budget& budget) {
  constexpr std::size_t kMostMoves = 4096;
  std::size_t count = 0;
  bool is_finished = false;
  const auto list = [&](Place place, const Game& /*game*/, StateView /*state*/) {
    if (count > kMostMoves) return;
    for (Move& move : moves_in_play(position, place, budget)) {
      if (++count > kMostMoves) return;
      const std::string text = written_by([&](Output& one) {
        JsonWriter own(one);
        scene.write_move({place, std::move(move)}, own);
      });
      json.raw(trim(text));
      budget.spend(8 * text.size());
    }
  };
  json.open('[');
  limit_met_by([&] {
    is_finished = budget.finishes_within(tuning::kMovesOnPage, [&] { position.each_state(list); });
  });
  json.close(']');
  return is_finished && count <= kMostMoves;
}

}  // namespace

void write_match_json(const Match& match, Output& out, Budget& budget) {
  const Position& now = match.now();
  JsonWriter json(out);
  json.open('{').key("position").string(now.text(Detail::full)).notes(now.notes());
  json.key("is_partizan").boolean(now.is_partizan());
  json.key("is_lefts_move").boolean(now.to_move == Side::left);
  json.key("has_scores").boolean(now.parts[0].game->traits().quantity == Quantity::score);
  json.key("log").open('[');
  for (std::size_t i = 0; i < match.moves.size(); ++i)
    Scene(match.positions[i]).write_move(match.moves[i], json);
  Scene(match.positions[0]).write_parts(json.close(']').key("first_parts"));
  Scene(match.positions[std::max<std::size_t>(match.moves.size(), 1) - 1])
      .write_parts(json.key("last_parts"));
  const Scene scene(now);
  scene.write_parts(json.key("parts"));
  const bool are_all = write_first_moves(now, scene, json.key("moves"), budget);
  json.key("has_more_moves").boolean(!are_all).close('}');
}

void write_advice_json(const Position& position, const Advice& advice, std::string_view explanation,
                       Output& out) {
  JsonWriter json(out);
  json.open('{').key("winner").string(name_of(advice.verdict.winner));
  json.key("score").integer(advice.verdict.score).key("explanation").string(explanation);
  if (advice.move) Scene(position).write_move(*advice.move, json.key("best"));
  json.close('}');
}

void write_playable_answer_json(const Answer& answer, Output& out, Budget& budget) {
  const auto& [position, verdict, explanation] = answer;
  JsonWriter json(out);
  const auto write_key = [&](const PlacedMove& move) {
    json.key(answer.position.text_after(move, Detail::full)).string(move_key(answer.position, move));
  };
  json.open('{').key("headline").string(headline(position, verdict)).key("keys").open('{');
  std::ranges::for_each(verdict.winning.listed(), write_key);
  if (verdict.drawing) std::ranges::for_each(verdict.drawing->listed(), write_key);
  if (verdict.best) write_key(*verdict.best);
  json.close('}').key("facts").string(verdict.partizan ? partizan_lines(*verdict.partizan) : "");
  json.key("solution");
  write_answer_json(answer, out, budget);
  json.close('}');
}

}  // namespace nimber

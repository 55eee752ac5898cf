#include "server/routes.hpp"

#include "report/pattern_report.hpp"
#include "report/play_state.hpp"
#include "report/plot.hpp"
#include "report/solution.hpp"
#include "report/table_report.hpp"
#include "solver/conjecture.hpp"
#include "solver/solve.hpp"

namespace nimber::server {
namespace {

Position position_of(const Body& body, Notation& notation) {
  Position position = notation.position(body.text("position").value_or(""));
  notation.expect_settings_used();
  return position;
}

GamePointer game_of(const Body& body, Notation& notation) {
  GamePointer game = notation.game(body.text("game").value_or(""));
  notation.expect_settings_used();
  return game;
}

Table table_of(const Body& body, Notation& notation, Budget& budget) {
  const std::optional<Integer> to = body.number("to");
  if (!to) throw InputError(R"(a table needs "to", its last heap)");
  return {game_of(body, notation), table_range(body.number("from").value_or(0), *to, body.flag("misere")),
          budget};
}

void answer_solve(const Body& body, Notation& notation, Output& out, Budget& budget) {
  Question question{.misere = body.flag("misere")};
  if (const auto most = body.text("max_moves"))
    question.max_moves = parse_move_limit(*most, R"("max_moves")");
  const Position position = position_of(body, notation);
  const Verdict verdict = body.flag("conjecture") ? solve_or_conjecture(position, question, budget)
                                                  : solve(position, question, budget);
  SolutionReport report{position, verdict};
  if (body.flag("explain")) report.explanation = explain(position, question, verdict, budget);
  report.write_json(out, budget);
}

void answer_table(const Body& body, Notation& notation, Output& out, Budget& budget) {
  const TableView view = table_view(body.flag("losing"), body.flag("summary"));
  Table table = table_of(body, notation, budget);
  write_table_json(table, view, out);
}

void answer_pattern(const Body& body, Notation& notation, Output& out, Budget& budget) {
  const GamePointer game = game_of(body, notation);
  const std::optional<Formula> formula = read_formula(body.text("try_value"), body.text("try_losing"));
  if (formula) return write_trial_json(try_formula(game, *formula, body.flag("misere"), budget), out);
  write_patterns_json(find_patterns(game, body.flag("misere"), budget), out);
}

void answer_plot(const Body& body, Notation& notation, Output& out, Budget& budget) {
  Table table = table_of(body, notation, budget);
  JsonWriter(out).open('{').key("svg").string(plot_svg(table, budget)).close('}');
}

void answer_first_game(const Body& body, Notation& notation, Output& out, Budget& /*budget*/) {
  const Position position = position_of(body, notation);
  Game& game = *position.parts[0].game;
  JsonWriter(out)
      .open('{')
      .key("game")
      .string(game.name(Detail::full))
      .key("axes")
      .number(static_cast<std::int64_t>(game.axes()))
      .close('}');
}

void answer_turn(const Body& body, Notation& notation, Output& out, Budget& budget) {
  const Position position = position_of(body, notation);
  const Question question{.misere = body.flag("misere"), .max_moves = 1};
  const Advice advice = advise(position, question.misere, budget);
  write_play_state(position, advice, explain(position, question, advice.verdict, budget), out, budget);
}

void answer_move(const Body& body, Notation& notation, Output& out, Budget& budget) {
  const Position position = position_of(body, notation);
  write_move(position, read_move(position, body.text("move").value_or(""), budget), out, budget);
}

}  // namespace

std::span<const Route> routes() {
  static const std::vector<Route> kRoutes{
      {"/api/solve", {"position", "max_moves", "explain", "conjecture"}, answer_solve},
      {"/api/table", {"game", "from", "to", "losing", "summary"}, answer_table},
      {"/api/pattern", {"game", "try_value", "try_losing"}, answer_pattern},
      {"/page/plot", {"game", "to"}, answer_plot},
      {"/page/first-game", {"position"}, answer_first_game},
      {"/page/turn", {"position"}, answer_turn},
      {"/page/move", {"position", "move"}, answer_move},
  };
  return kRoutes;
}

}  // namespace nimber::server

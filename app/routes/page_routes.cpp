#include "report/count_report.hpp"
#include "report/game_list.hpp"
#include "report/json_writer.hpp"
#include "report/page/labelled_table.hpp"
#include "report/page/law_json.hpp"
#include "report/page/match_json.hpp"
#include "report/plot.hpp"
#include "report/table_report.hpp"
#include "routes/routes.hpp"

namespace nimber::routes {
namespace {

Match match_of(const Body& body, Session& session) {
  return session.replay(body.text("position").value_or(""), body.text("played").value_or(""));
}

void answer_match(const Body& body, Session& session, Output& out) {
  write_match_json(match_of(body, session), out, session.budget());
}

void answer_advice(const Body& body, Session& session, Output& out) {
  const Position position = match_of(body, session).now();
  const Turn turn = session.turn(position, body.flag("misere"));
  write_advice_json(position, turn.advice, turn.explanation, out);
}

void answer_playably(const Body& body, Session& session, Output& out) {
  const SolveRequest request{{.misere = body.flag("misere"),
                              .is_thorough = body.flag("thorough"),
                              .may_conjecture = body.flag("conjecture")},
                             true};
  write_playable_answer_json(session.solve(match_of(body, session).now(), request), out, session.budget());
}

/// The largest table that the page shows, or the one that it shows unless it is asked for another.
std::int64_t end_of_table(const Notation& notation, bool is_asked_for) {
  if (notation.has_lists()) return is_asked_for ? 12 : 4;
  if (notation.axes() == 1) return is_asked_for ? 9999 : 199;
  if (notation.axes() == 2) return is_asked_for ? 150 : 30;
  std::int64_t side = 2;
  while (notation.axes() > 0 && power(side + 1, notation.axes()) <= (is_asked_for ? 5000 : 250)) ++side;
  return side - 1;
}

void answer_labelled_table(const Body& body, Session& session, Output& out) {
  const GamePointer game = session.game(body.text("game").value_or(""));
  const std::optional<Integer> to = body.number("to");
  const std::int64_t most = end_of_table(*game->notation, to.has_value());
  TableRange range = table_range(0, std::min<Integer>(to.value_or(most), most), body.flag("misere"));
  range.show = parse_show(body.text("show"), Body::name_of("show"));
  std::string text;
  const auto write = [&](Table& table) {
    text = written_by([&](Output& whole) { write_labelled_table_json(table, whole); });
  };
  to ? session.table(*body.text("game"), {range}, write) : session.try_growing_tables(game, range, write);
  JsonWriter(out).open('{').key("is_cut").boolean(to > most).key("table").raw(trim(text)).close('}');
}

void answer_csv(const Body& body, Session& session, Output& out) {
  with_table(body, false, session, [&](Table& table) {
    std::string csv;
    Output rows([&](std::string_view piece) {
      out.require_room(csv.size() + piece.size());
      csv += piece;
    });
    write_table(table, TableView::cells, TableFormat::csv, std::nullopt, rows);
    rows.flush();
    write_one("csv", csv, out);
  });
}

void answer_plot(const Body& body, Session& session, Output& out) {
  with_table(body, true, session, [&](Table& table) {
    const std::optional<double> width = body.width();
    write_one("svg", width ? plot_svg(table, session.budget(), *width) : plot_svg(table, session.budget()),
              out);
  });
}

void answer_laws(const Body& body, Session& session, Output& out) {
  with_finding(body, session,
               [&](const Finding& finding) { write_shown_laws_json(finding, session.notes(), out); });
}

void answer_count_in_words(const Body& body, Session& session, Output& out) {
  write_one("text", written_by([&](Output& text) { write_count(count_for(body, session), text); }), out);
}

/// It also finds the mistakes in the rules.
void answer_sample(const Body& /*body*/, Session& session, Output& out) {
  const std::optional<Position> sample = session.sample_position("rules");
  write_one("position", sample ? sample->text(Detail::full) : "rules", out);
}

void answer_games(const Body& /*body*/, Session& /*session*/, Output& out) { write_game_list_json(out); }

}  // namespace

std::vector<Route> page_routes() {
  return {
      {"/page/match", {"position", "played"}, answer_match},
      {"/page/advice", {"position", "played"}, answer_advice},
      {"/page/answer", {"position", "played", "conjecture", "thorough"}, answer_playably},
      {"/page/thermograph", {"position", "width"}, answer_thermograph},
      {"/page/table", {"game", "to", "show"}, answer_labelled_table},
      {"/page/csv", {"game", "to", "show"}, answer_csv},
      {"/page/plot", {"game", "to", "width"}, answer_plot},
      {"/page/laws", {"game", "try_value", "try_losing"}, answer_laws},
      {"/page/pattern", {"game"}, answer_pattern},
      {"/page/count", {"game", "to", "where", "sum", "heaps", "mod", "conjecture"}, answer_count_in_words},
      {"/page/export", {"problem"}, answer_export},
      {"/page/sample", {}, answer_sample},
      {"/page/games", {}, answer_games},
  };
}

}  // namespace nimber::routes

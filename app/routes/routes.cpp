#include "routes/routes.hpp"

#include "report/json_writer.hpp"
#include "report/page/page_json.hpp"
#include "report/report.hpp"

namespace nimber::routes {
namespace {

LineRequest line_of(const Body& body) { return {body.text("at"), body.text("over")}; }

void with_table(const Body& body, bool needs_numbers, Session& session, absl::FunctionRef<void(Table&)> use) {
  const std::optional<Integer> to = body.number("to");
  if (!to) throw InputError(tr("a table needs {}, its last heap", Body::name_of("to")));
  TableRange range =
      table_range(body.number("from").value_or(0), *to, body.flag("misere"), body.number("max_length"));
  range.show = parse_show(body.text("show"), R"("show")");
  range.needs_only_losses = body.flag("losing");
  if (needs_numbers) range.show = require_numbers(range.show);
  session.table(body.text_or_empty("game"), {range, std::nullopt, line_of(body)}, use);
}

PatternRequest pattern_request(const Body& body) {
  return {body.flag("misere"),   read_formula(body.text("try_value"), body.text("try_losing")),
          std::nullopt,          line_of(body),
          body.flag("thorough"), body.flag("explain")};
}

Count count_for(const Body& body, Session& session) {
  const std::optional<Integer> to = body.number("to");
  if (!to) throw InputError(tr("a count needs {}, its largest number", Body::name_of("to")));
  const auto formula = [&](const std::string& key) { return count_formula(body.text(key), key); };
  return session.count(
      body.text_or_empty("game"),
      {*to, body.flag("misere"), formula("where"), formula("sum"), body.number("heaps").value_or(1),
       body.number("mod"), body.number("max_length"), body.flag("conjecture")});
}

void answer_solve(const Body& body, Session& session, Output& out) {
  SolveRequest request{{.misere = body.flag("misere"),
                        .ask = body.flag("winner_only") ? Ask::move : Ask::everything,
                        .wants_length = body.flag("length"),
                        .is_thorough = body.flag("thorough"),
                        .may_conjecture = body.flag("conjecture")},
                       body.flag("explain")};
  if (const auto most = body.text("max_moves"))
    request.question.max_moves = parse_move_limit(*most, R"("max_moves")");
  write_answer_json(session.solve(body.text_or_empty("position"), request), out, session.budget());
}

void answer_table(const Body& body, Session& session, Output& out) {
  const TableView view = table_view(body.flag("losing"), body.flag("summary"));
  with_table(body, view == TableView::losing, session,
             [&](Table& table) { write_table_json(table, view, session.notes(), out); });
}

void answer_certificate(const Body& body, Session& session, Output& out) {
  std::optional<std::string> certificate;
  PatternRequest request = pattern_request(body);
  request.on_certificate = [&](const std::string& text) { certificate = text; };
  session.pattern(body.text_or_empty("game"), request, [](const Finding& /*finding*/) {});
  if (!certificate) throw InputError(tr("there is no certificate, as the formula is false"));
  write_keyed_json("certificate", *certificate, out);
}

void answer_count(const Body& body, Session& session, Output& out) {
  const Count count = count_for(body, session);
  write_count_json(count, session.notes(), out);
}

ProblemRequest problem_request(const Body& body) {
  return {body.flag("misere"), read_formula(body.text("value"), body.text("losing"), "--")};
}

void answer_judge(const Body& body, Session& session, Output& out) {
  const std::string input = body.text_or_empty("input");
  const Judged judged = session.judge_text(body.text_or_empty("problem"), problem_request(body), input,
                                           body.flag("conjecture"));
  write_judged_json(judged.output, judged.is_conjectured, judged.notes, out);
}

void answer_export(const Body& body, Session& session, Output& out) {
  write_solution_json(session.export_solution(body.text_or_empty("problem"), problem_request(body),
                                              export_language(body.text("language"))),
                      out);
}

void answer_pattern(const Body& body, Session& session, Output& out) {
  session.pattern(body.text_or_empty("game"), pattern_request(body),
                  [&](const Finding& finding) { write_finding_json(finding, session.notes(), out); });
}

void answer_thermograph(const Body& body, Session& session, Output& out) {
  const Answer answer = session.solve(body.text_or_empty("position"),
                                      {{.misere = body.flag("misere"), .max_moves = 0, .is_thorough = true}});
  write_keyed_json("svg", thermograph_svg(answer, body.width(kThermographWidth)), out);
}

Match match_of(const Body& body, Session& session) {
  return session.replay(body.text_or_empty("position"), body.text_or_empty("played"));
}

void answer_match(const Body& body, Session& session, Output& out) {
  write_match_json(match_of(body, session), out, session.budget());
}

void answer_advice(const Body& body, Session& session, Output& out) {
  const Position position = match_of(body, session).now();
  const bool misere = body.flag("misere");
  const Advice advice = session.advise(position, misere);
  write_advice_json(position, advice, session.explain(position, misere, advice.verdict), out);
}

void answer_playably(const Body& body, Session& session, Output& out) {
  const SolveRequest request{{.misere = body.flag("misere"),
                              .is_thorough = body.flag("thorough"),
                              .may_conjecture = body.flag("conjecture")},
                             true};
  write_playable_answer_json(session.solve(match_of(body, session).now(), request), out, session.budget());
}

/// The largest end of a table that the user may ask for on the page, or else the default end.
std::int64_t end_of_table(const Notation& notation, bool is_asked_for) {
  if (notation.has_lists()) return is_asked_for ? 12 : 4;
  if (notation.axes() == 1) return is_asked_for ? 9999 : 199;
  if (notation.axes() == 2) return is_asked_for ? 150 : 30;
  std::int64_t side = 2;
  while (notation.axes() > 0 && power(side + 1, notation.axes()) <= (is_asked_for ? 5000 : 250)) ++side;
  return side - 1;
}

void answer_labelled_table(const Body& body, Session& session, Output& out) {
  const GamePointer game = session.game(body.text_or_empty("game"));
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
    write_keyed_json("csv", csv, out);
  });
}

void answer_plot(const Body& body, Session& session, Output& out) {
  with_table(body, true, session, [&](Table& table) {
    write_keyed_json("svg", plot_svg(table, session.budget(), body.width(kPlotWidth)), out);
  });
}

void answer_laws(const Body& body, Session& session, Output& out) {
  session.pattern(body.text_or_empty("game"), pattern_request(body),
                  [&](const Finding& finding) { write_shown_laws_json(finding, session.notes(), out); });
}

void answer_count_in_words(const Body& body, Session& session, Output& out) {
  write_keyed_json("text", written_by([&](Output& text) { write_count(count_for(body, session), text); }),
                   out);
}

/// The page also calls this to find mistakes in the rules.
void answer_sample(const Body& /*body*/, Session& session, Output& out) {
  const std::optional<Position> sample = session.sample_position("rules");
  write_keyed_json("position", sample ? sample->text(Detail::full) : "rules", out);
}

void answer_games(const Body& /*body*/, Session& /*session*/, Output& out) { write_game_list_json(out); }

}  // namespace

const Route* find_route(std::string_view path) {
  static const std::vector<Route> kRoutes{
      {"/api/solve",
       {"position", "max_moves", "explain", "conjecture", "winner_only", "length", "thorough"},
       answer_solve},
      {"/api/table",
       {"game", "from", "to", "losing", "summary", "max_length", "at", "over", "show"},
       answer_table},
      {"/api/thermograph", {"position"}, answer_thermograph},
      {"/api/pattern",
       {"game", "try_value", "try_losing", "at", "over", "thorough", "explain"},
       answer_pattern},
      {"/api/certificate", {"game", "try_value", "try_losing"}, answer_certificate},
      {"/api/count",
       {"game", "to", "where", "sum", "heaps", "mod", "max_length", "conjecture"},
       answer_count},
      {"/api/judge", {"problem", "input", "conjecture", "losing", "value"}, answer_judge},
      {"/api/export", {"problem", "language", "losing", "value"}, answer_export},
      {"/page/match", {"position", "played"}, answer_match},
      {"/page/advice", {"position", "played"}, answer_advice},
      {"/page/answer", {"position", "played", "conjecture", "thorough"}, answer_playably},
      {"/page/thermograph", {"position", "width"}, answer_thermograph},
      {"/page/table", {"game", "to", "show"}, answer_labelled_table},
      {"/page/csv", {"game", "to", "show"}, answer_csv},
      {"/page/plot", {"game", "to", "width"}, answer_plot},
      {"/page/laws", {"game", "try_value", "try_losing", "thorough"}, answer_laws},
      {"/page/pattern", {"game", "thorough"}, answer_pattern},
      {"/page/count", {"game", "to", "where", "sum", "heaps", "mod", "conjecture"}, answer_count_in_words},
      {"/page/export", {"problem", "language"}, answer_export},
      {"/page/sample", {}, answer_sample},
      {"/page/games", {}, answer_games},
  };
  const auto found = std::ranges::find(kRoutes, path, &Route::path);
  return found == kRoutes.end() ? nullptr : &*found;
}

}  // namespace nimber::routes

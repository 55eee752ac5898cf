#include "routes/routes.hpp"

#include "report/count_report.hpp"
#include "report/json_writer.hpp"
#include "report/pattern_report.hpp"
#include "report/problem_report.hpp"
#include "report/solution.hpp"
#include "report/table_report.hpp"
#include "report/thermograph_plot.hpp"

namespace nimber::routes {
namespace {

Position position_of(const Body& body, Session& session) {
  return session.position(body.text("position").value_or(""));
}

LineRequest line_of(const Body& body) { return {body.text("at"), body.text("over")}; }

void answer_solve(const Body& body, Session& session, Output& out) {
  SolveRequest request{{.misere = body.flag("misere"),
                        .ask = body.flag("winner_only") ? Ask::move : Ask::everything,
                        .wants_length = body.flag("length"),
                        .is_thorough = body.flag("thorough"),
                        .may_conjecture = body.flag("conjecture")},
                       body.flag("explain")};
  if (const auto most = body.text("max_moves"))
    request.question.max_moves = parse_move_limit(*most, R"("max_moves")");
  write_answer_json(session.solve(position_of(body, session), request), out, session.budget());
}

void answer_table(const Body& body, Session& session, Output& out) {
  const TableView view = table_view(body.flag("losing"), body.flag("summary"));
  with_table(body, view == TableView::losing, session,
             [&](Table& table) { write_table_json(table, view, session.notes(), out); });
}

void answer_certificate(const Body& body, Session& session, Output& out) {
  std::optional<std::string> certificate;
  session.pattern(body.text("game").value_or(""),
                  {.misere = body.flag("misere"),
                   .formula = read_formula(body.text("try_value"), body.text("try_losing")),
                   .on_certificate = [&](const std::string& text) { certificate = text; }},
                  [](const Finding& /*finding*/) {});
  if (!certificate) throw InputError(tr("there is no certificate, as the formula is false"));
  write_one("certificate", *certificate, out);
}

void answer_count(const Body& body, Session& session, Output& out) {
  const Count count = count_for(body, session);
  write_count_json(count, session.notes(), out);
}

void answer_judge(const Body& body, Session& session, Output& out) {
  const std::string input = body.text("input").value_or("");
  const Judged judged = session.judge_text(body.text("problem").value_or(""), input, body.flag("misere"),
                                           body.flag("conjecture"));
  write_judged_json(judged.output, judged.is_conjectured, judged.notes, out);
}

}  // namespace

void with_table(const Body& body, bool needs_numbers, Session& session, absl::FunctionRef<void(Table&)> use) {
  const std::optional<Integer> to = body.number("to");
  if (!to) throw InputError(tr("a table needs {}, its last heap", Body::name_of("to")));
  TableRange range =
      table_range(body.number("from").value_or(0), *to, body.flag("misere"), body.number("max_length"));
  range.show = parse_show(body.text("show"), R"("show")");
  range.needs_only_losses = body.flag("losing");
  if (needs_numbers) range.show = numbers_in_place_of(range.show);
  session.table(body.text("game").value_or(""), {range, std::nullopt, line_of(body)}, use);
}

void answer_export(const Body& body, Session& session, Output& out) {
  write_solution_json(session.export_solution(body.text("problem").value_or(""), body.flag("misere")), out);
}

void with_finding(const Body& body, Session& session, absl::FunctionRef<void(const Finding&)> use) {
  session.pattern(body.text("game").value_or(""),
                  {body.flag("misere"), read_formula(body.text("try_value"), body.text("try_losing")),
                   std::nullopt, line_of(body), body.flag("thorough")},
                  use);
}

void answer_pattern(const Body& body, Session& session, Output& out) {
  with_finding(body, session,
               [&](const Finding& finding) { write_finding_json(finding, session.notes(), out); });
}

Count count_for(const Body& body, Session& session) {
  const std::optional<Integer> to = body.number("to");
  if (!to) throw InputError(tr("a count needs {}, its largest number", Body::name_of("to")));
  const auto formula = [&](const std::string& key) { return count_formula(body.text(key), key); };
  return session.count(
      body.text("game").value_or(""),
      {*to, body.flag("misere"), formula("where"), formula("sum"), body.number("heaps").value_or(1),
       body.number("mod"), body.number("max_length"), body.flag("conjecture")});
}

void answer_thermograph(const Body& body, Session& session, Output& out) {
  const Answer answer = session.solve(position_of(body, session),
                                      {{.misere = body.flag("misere"), .max_moves = 0, .is_thorough = true}});
  const std::optional<double> width = body.width();
  write_one("svg", width ? thermograph_svg(answer, *width) : thermograph_svg(answer), out);
}

void write_one(std::string_view key, std::string_view text, Output& out) {
  JsonWriter(out).open('{').key(key).string(text).close('}');
}

std::vector<Route> api_routes() {
  return {
      {"/api/solve",
       {"position", "max_moves", "explain", "conjecture", "winner_only", "length", "thorough"},
       answer_solve},
      {"/api/table",
       {"game", "from", "to", "losing", "summary", "max_length", "at", "over", "show"},
       answer_table},
      {"/api/thermograph", {"position"}, answer_thermograph},
      {"/api/pattern", {"game", "try_value", "try_losing", "at", "over", "thorough"}, answer_pattern},
      {"/api/certificate", {"game", "try_value", "try_losing"}, answer_certificate},
      {"/api/count",
       {"game", "to", "where", "sum", "heaps", "mod", "max_length", "conjecture"},
       answer_count},
      {"/api/judge", {"problem", "input", "conjecture"}, answer_judge},
      {"/api/export", {"problem"}, answer_export},
  };
}

}  // namespace nimber::routes

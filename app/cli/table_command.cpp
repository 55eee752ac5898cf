#include "cli/commands.hpp"
#include "report/report.hpp"

namespace nimber::cli {
namespace {

/// The OEIS has sequences that start below 0.
std::optional<std::int64_t> offset_of(const Arguments& arguments, TableFormat format) {
  const std::optional<std::string> text = arguments.text("--offset");
  if (!text) return std::nullopt;
  if (format != TableFormat::bfile)
    throw InputError(tr("--offset numbers the lines of a b-file, so it needs --format bfile"));
  const Integer offset = at_place([] { return "--offset"; }, [&] { return parse_signed_number(*text); });
  if (!is_word(magnitude(offset))) throw LimitError(tr("--offset is past the limit of 2^62 - 1"));
  return word(offset);
}

}  // namespace

ExitCode run_table(const Invocation& call) {
  const Arguments& arguments = call.arguments;
  const auto [name, last] =
      call.game_and_number(tr("expected a game and the last heap, as in \"nimber table kayles 100\""),
                           translatable("the last heap of the table"));
  TableRange range = table_range(arguments.number("--from").value_or(0), last, arguments.has("--misere"),
                                 arguments.number("--max-length"));
  const TableView view = table_view(arguments.has("--losing"), arguments.has("--summary"));
  const auto format =
      static_cast<TableFormat>(arguments.choice("--format", {"text", "list", "csv", "bfile"}));
  if (call.wants_json() && arguments.has("--format"))
    throw InputError(tr("ask for --json or for a --format, not for both"));
  const std::optional<std::int64_t> offset = offset_of(arguments, format);
  const std::optional<std::string> plot = arguments.text("--plot");
  range.show = parse_show(arguments.text("--show"), "--show");
  if (plot || view == TableView::losing) range.show = require_numbers(range.show);
  range.needs_only_losses = view == TableView::losing && !plot;
  const bool only_plots =
      plot && view == TableView::cells && !call.wants_json() && !arguments.has("--format");

  const bool is_built_in = !arguments.has("--moves") && !is_rule_file(name) &&
                           name.find('=') == std::string_view::npos && !arguments.has("--over");
  CommandSession session = call.session(is_built_in && !arguments.has("--show") ? 0 : Limits().seconds);
  session.table(name, {range, call.checkpoint(), call.line()}, [&](Table& table) {
    if (const std::string note = note_on_mover(table); !note.empty() && !only_plots) call.note(note);
    if (plot) write_file(*plot, plot_svg(table, session.budget()));
    if (only_plots) return call.out().line(tr("Wrote {}", printable(*plot)));
    if (!call.wants_json()) return write_table(table, view, format, offset, call.out());
    write_table_json(table, view, session.notes(), call.out());
  });
  return ExitCode::answered;
}

}  // namespace nimber::cli

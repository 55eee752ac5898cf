#include "cli/commands.hpp"
#include "report/report.hpp"

namespace nimber::cli {

ExitCode run_solve(const Invocation& call) {
  const Arguments& arguments = call.arguments;
  SolveRequest request{{.misere = arguments.has("--misere"),
                        .ask = arguments.has("--winner-only") ? Ask::move : Ask::everything,
                        .wants_length = arguments.has("--length"),
                        .is_thorough = arguments.has("--thorough") || arguments.has("--plot"),
                        .may_conjecture = arguments.has("--conjecture")},
                       arguments.has("--explain")};
  if (const auto most = arguments.text("--max-moves"))
    request.question.max_moves = parse_move_limit(*most, "--max-moves");
  const std::optional<std::string> plot = arguments.text("--plot");
  if (plot && (arguments.has("--batch") || arguments.has("--winner-only")))
    throw InputError(
        tr("a plot shows the value of one position, so it does not go with --batch or --winner-only"));
  CommandSession session = call.session();

  const auto solve = [&](std::string_view position) {
    const Answer answer = session.solve(position, request);
    if (arguments.has("--batch") && !call.wants_json())
      call.out() << tr("{}: ", printable(answer.position.text(Detail::brief)));
    const std::optional<std::string> cut =
        (call.wants_json() ? write_answer_json : write_answer)(answer, call.out(), session.budget());
    for (const std::string& note : answer.verdict.notes) call.note(note);
    // A script that asks for a long list must be able to tell that it did not get it.
    if (cut && request.question.max_moves > kUsualMoves) throw LimitError(*cut);
    if (cut) call.note(*cut);
    if (plot) write_file(*plot, thermograph_svg(answer));
  };

  if (arguments.has("--batch")) return call.run_batch(session, solve);
  solve(notation_of(arguments.words));
  return ExitCode::answered;
}

}  // namespace nimber::cli

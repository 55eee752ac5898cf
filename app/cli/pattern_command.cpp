#include "cli/commands.hpp"
#include "report/report.hpp"

namespace nimber::cli {

ExitCode run_pattern(const Invocation& call) {
  const Arguments& arguments = call.arguments;
  if (arguments.has("--batch") && arguments.has("--checkpoint"))
    throw InputError(tr("a checkpoint holds one game, so it does not go with --batch"));
  if (arguments.has("--batch") && arguments.has("--certificate"))
    throw InputError(tr("a certificate holds one proof, so it does not go with --batch"));
  PatternRequest request{arguments.has("--misere"),
                         read_formula(arguments.text("--try-value"), arguments.text("--try-losing")),
                         arguments.has("--batch") ? std::nullopt : call.checkpoint(),
                         call.line(),
                         arguments.has("--thorough"),
                         arguments.has("--explain")};
  if (const std::optional<std::string> path = arguments.text("--certificate"))
    request.on_certificate = [path](const std::string& text) { write_file(*path, text); };
  CommandSession session = call.session();

  bool has_counterexample = false;
  const auto answer = [&](std::string_view game) {
    session.pattern(game, request, [&](const Finding& finding) {
      const Trial* trial = std::get_if<Trial>(&finding);
      has_counterexample = has_counterexample || (trial != nullptr && trial->counterexample);
      call.wants_json() ? write_finding_json(finding, session.notes(), call.out())
                        : write_finding(finding, call.out());
    });
  };

  ExitCode code = ExitCode::answered;
  if (arguments.has("--batch")) {
    code = call.run_batch(session, answer);
  } else {
    answer(notation_of(arguments.words));
  }
  return code == ExitCode::answered && has_counterexample ? ExitCode::counterexample : code;
}

}  // namespace nimber::cli

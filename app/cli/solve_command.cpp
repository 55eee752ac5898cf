#include "cli/commands.hpp"
#include "report/solution.hpp"
#include "solver/conjecture.hpp"
#include "solver/solve.hpp"

namespace nimber::cli {

ExitCode run_solve(const Invocation& call) {
  const Arguments& arguments = call.arguments;
  Question question{.misere = arguments.has("--misere")};
  if (const auto most = arguments.text("--max-moves"))
    question.max_moves = parse_move_limit(*most, "--max-moves");
  Budget budget(call.limits(), call.terminal.watcher());
  Notation notation(call.environment(), budget);

  const auto answer = [&](const Position& position) {
    const Verdict verdict = arguments.has("--conjecture") ? solve_or_conjecture(position, question, budget)
                                                          : solve(position, question, budget);
    SolutionReport report{position, verdict};
    if (arguments.has("--explain")) report.explanation = explain(position, question, verdict, budget);
    if (call.wants_json()) return report.write_json(call.out(), budget);
    if (arguments.has("--batch")) call.out() << printable(position.text(Detail::brief)) << ": ";
    report.write_text(call.out(), budget);
  };

  if (arguments.has("--batch")) {
    const ExitCode code =
        call.run_batch(budget, [&](std::string_view line) { answer(notation.position(line)); });
    notation.expect_settings_used();
    return code;
  }
  const Position position = notation.position(notation_of(arguments.words));
  notation.expect_settings_used();
  answer(position);
  return ExitCode::answered;
}

}  // namespace nimber::cli

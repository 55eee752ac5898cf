#include "cli/commands.hpp"
#include "report/pattern_report.hpp"
#include "solver/resumable.hpp"

namespace nimber::cli {

ExitCode run_pattern(const Invocation& call) {
  const Arguments& arguments = call.arguments;
  const bool misere = arguments.has("--misere");
  const std::optional<Formula> formula =
      read_formula(arguments.text("--try-value"), arguments.text("--try-losing"));
  if (arguments.has("--batch") && arguments.has("--checkpoint"))
    throw InputError("a checkpoint holds one game, so it does not go with --batch");
  Budget budget(call.limits(), call.terminal.watcher());
  Notation notation(call.environment(), budget);

  bool has_counterexample = false;
  const auto answer = [&](const GamePointer& game) {
    if (!formula) {
      return (call.wants_json() ? write_patterns_json : write_patterns)(find_patterns(game, misere, budget),
                                                                        call.out());
    }
    const Trial trial = try_formula(game, *formula, misere, budget);
    has_counterexample = has_counterexample || trial.counterexample;
    (call.wants_json() ? write_trial_json : write_trial)(trial, call.out());
  };

  ExitCode code = ExitCode::answered;
  if (arguments.has("--batch")) {
    code = call.run_batch(budget, [&](std::string_view line) { answer(notation.game(line)); });
    notation.expect_settings_used();
  } else {
    const GamePointer game = notation.game(notation_of(arguments.words));
    notation.expect_settings_used();
    run_resumably(*game, call.checkpoint(), [&] { answer(game); });
  }
  return code == ExitCode::answered && has_counterexample ? ExitCode::counterexample : code;
}

}  // namespace nimber::cli

#include <unistd.h>

#include "cli/commands.hpp"
#include "report/check_report.hpp"

namespace nimber::cli {
namespace {

const Problem& named_problem(const Invocation& call) {
  if (call.arguments.words.empty())
    throw InputError("expected a problem, such as hdu-4701; \"nimber games\" lists them");
  return find_problem(call.arguments.words[0]);
}

}  // namespace

ExitCode run_judge(const Invocation& call) {
  const Problem& problem = named_problem(call);
  call.expect_words(1);
  CommandSession(call.limits(0), {}, call.terminal.watcher())
      .judge(problem, descriptor_source(STDIN_FILENO, "standard input"), call.out());
  return ExitCode::answered;
}

ExitCode run_check(const Invocation& call) {
  const Arguments& arguments = call.arguments;
  const Problem& problem = named_problem(call);
  if (arguments.words.size() > 1 || (arguments.rest.empty() && !arguments.has("--keep"))) {
    throw InputError(
        fmt::format("expected the program after \"--\", as in \"nimber check {} -- ./a.out\", or --keep DIR",
                    problem.id));
  }
  const CheckOptions options{.command = arguments.rest,
                             .seed = static_cast<std::uint64_t>(
                                 word(arguments.number("--seed").value_or(1) % (std::int64_t{1} << 61))),
                             .keep_in = arguments.text("--keep"),
                             .seconds_per_run = arguments.seconds("--time-limit")};
  // The time limit is the checked program's.
  Limits limits = call.limits();
  limits.seconds = 0;
  CommandSession session(limits, {}, call.terminal.watcher());
  Terminal::catch_stop_signals();
  const CheckResult result = session.check(problem, options);
  (call.wants_json() ? write_check_json : write_check)(result, call.out(), session.budget());
  if (result.failure && result.failure->run.ending == Ending::not_started)
    throw InputError("the program " + result.failure->run.cause);
  return result.failure ? ExitCode::counterexample : ExitCode::answered;
}

}  // namespace nimber::cli

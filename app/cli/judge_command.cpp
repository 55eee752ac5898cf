#include "cli/commands.hpp"
#include "report/report.hpp"

namespace nimber::cli {
namespace {

std::string named_problem(const Invocation& call) {
  const std::vector<std::string>& words = call.arguments.words;
  if (words.empty())
    throw InputError(tr("expected a rule file, or a problem such as hdu-4701; \"nimber games\" lists those"));
  return notation_of(words);
}

ProblemRequest problem_request(const Invocation& call) {
  return {call.arguments.has("--misere"),
          read_formula(call.arguments.text("--value"), call.arguments.text("--losing"), "--")};
}

/// How many words name the problem: the first, and any settings of a rule file.
std::size_t words_of_problem(const Invocation& call) {
  const std::vector<std::string>& words = call.arguments.words;
  return std::find_if_not(words.begin() + 1, words.end(), is_setting) - words.begin();
}

}  // namespace

ExitCode run_judge(const Invocation& call) {
  const std::string problem = named_problem(call);
  call.expect_words(words_of_problem(call));
  const JudgeOptions options{call.arguments.has("--conjecture"), true,
                             [&](std::string_view text) { call.note(text); }, "--conjecture"};
  // A search may never end, while the problems that nimber knows take as long as their input does.
  const bool is_file = is_rule_file(notation_of(std::span(call.arguments.words).first(1)));
  call.session(is_file ? Limits().seconds : 0)
      .judge(problem, problem_request(call), options, standard_input(), call.out());
  return ExitCode::answered;
}

ExitCode run_check(const Invocation& call) {
  const Arguments& arguments = call.arguments;
  const std::string problem = named_problem(call);
  if (arguments.words.size() > words_of_problem(call) ||
      (arguments.rest.empty() && !arguments.has("--keep"))) {
    throw InputError(
        tr("expected the program after \"--\", as in \"nimber check {} -- ./a.out\", or --keep DIR",
           printable(arguments.words[0])));
  }
  const CheckOptions options{.command = arguments.rest,
                             .seed = static_cast<std::uint64_t>(
                                 word(arguments.number("--seed").value_or(1) % (std::int64_t{1} << 61))),
                             .keep_in = arguments.text("--keep"),
                             .seconds_per_run = arguments.seconds("--time-limit"),
                             .conjectures = arguments.has("--conjecture")};
  // The time limit is the checked program's.
  Limits limits = call.limits();
  limits.seconds = 0;
  CommandSession session(limits, call.environment(), call.terminal.watcher());
  catch_stop_signals();
  const CheckResult result = session.check(problem, problem_request(call), options);
  (call.wants_json() ? write_check_json : write_check)(result, call.out(), session.budget());
  if (result.failure && result.failure->run.ending == Ending::not_started)
    throw InputError(tr("the program {}", result.failure->run.cause));
  return result.failure ? ExitCode::counterexample : ExitCode::answered;
}

ExitCode run_export(const Invocation& call) {
  if (call.arguments.words.empty())
    throw InputError(tr("expected a rule file with \"input\" and \"output\" lines"));
  call.expect_words(words_of_problem(call));
  CommandSession session = call.session();
  const ExportedSolution solution = session.export_solution(
      named_problem(call), problem_request(call), export_language(call.arguments.text("--language")));
  call.wants_json() ? write_solution_json(solution, call.out()) : void(call.out() << solution.source);
  for (const std::string& note : solution.notes) call.note(note);
  return ExitCode::answered;
}

}  // namespace nimber::cli

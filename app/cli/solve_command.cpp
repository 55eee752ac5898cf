#include "cli/commands.hpp"
#include "report/solution.hpp"

namespace nimber::cli {

ExitCode run_solve(const Invocation& call) {
  const Arguments& arguments = call.arguments;
  SolveRequest request{
      {.misere = arguments.has("--misere")}, arguments.has("--explain"), arguments.has("--conjecture")};
  if (const auto most = arguments.text("--max-moves"))
    request.question.max_moves = parse_move_limit(*most, "--max-moves");
  Session session = call.session();

  const auto solve = [&](std::string_view position) {
    const Answer answer = session.solve(position, request);
    if (call.wants_json()) return write_answer_json(answer, call.out(), session.budget());
    if (arguments.has("--batch")) call.out() << printable(answer.position.text(Detail::brief)) << ": ";
    write_answer(answer, call.out(), session.budget());
  };

  if (arguments.has("--batch")) return call.run_batch(session, solve);
  solve(notation_of(arguments.words));
  return ExitCode::answered;
}

}  // namespace nimber::cli

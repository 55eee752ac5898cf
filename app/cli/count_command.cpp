#include "cli/commands.hpp"
#include "report/report.hpp"

namespace nimber::cli {

ExitCode run_count(const Invocation& call) {
  const Arguments& arguments = call.arguments;
  const auto [game, last] =
      call.game_and_number(tr("expected a game and the largest number, as in \"nimber count wythoff 100\""),
                           translatable("the largest number of the count"));
  const CountRequest request{last,
                             arguments.has("--misere"),
                             count_formula(arguments.text("--where"), "--where"),
                             count_formula(arguments.text("--sum"), "--sum"),
                             arguments.number("--heaps").value_or(1),
                             arguments.number("--mod"),
                             arguments.number("--max-length"),
                             arguments.has("--conjecture")};
  CommandSession session = call.session();
  const Count count = session.count(game, request);
  const Budget::Overtime overtime(session.budget(), Budget::Overtime::kToWrite);
  call.wants_json() ? write_count_json(count, session.notes(), call.out()) : write_count(count, call.out());
  return ExitCode::answered;
}

}  // namespace nimber::cli

#include "engine/session.hpp"

#include <absl/cleanup/cleanup.h>

#include "solver/conjecture.hpp"
#include "solver/resumable.hpp"

namespace nimber {

Position Session::position(std::string_view text) {
  Position read = reader_.position(text);
  if (!is_in_batch_) reader_.expect_settings_used();
  return read;
}

GamePointer Session::game(std::string_view text, const LineRequest& line) {
  GamePointer read = read_line(text, line, reader_, budget_);
  if (!is_in_batch_) reader_.expect_settings_used();
  return read;
}

void Session::batch(absl::FunctionRef<void()> requests) {
  is_in_batch_ = true;
  const absl::Cleanup end = [&] { is_in_batch_ = false; };
  requests();
  reader_.expect_settings_used();
}

Answer Session::solve(Position position, const SolveRequest& request) {
  Verdict verdict = request.conjectures ? solve_or_conjecture(position, request.question, budget_)
                                        : nimber::solve(position, request.question, budget_);
  Answer answer{std::move(position), std::move(verdict)};
  if (request.explains)
    answer.explanation = explain(answer.position, request.question, answer.verdict, budget_);
  return answer;
}

void Session::table(std::string_view name, const TableRequest& request, absl::FunctionRef<void(Table&)> use) {
  const GamePointer named = game(name, request.line);
  run_resumably(*named, request.checkpoint, [&] {
    Table cells(named, request.range, budget_);
    use(cells);
  });
}

void Session::pattern(std::string_view name, const PatternRequest& request,
                      absl::FunctionRef<void(const Finding&)> use) {
  const GamePointer named = game(name, request.line);
  run_resumably(*named, request.checkpoint, [&] {
    if (request.formula) return use(try_formula(named, *request.formula, request.misere, budget_));
    use(find_patterns(named, request.misere, budget_));
  });
}

Turn Session::turn(const Position& position, bool misere) {
  Advice advice = advise(position, misere);
  std::string explanation = explain(position, {.misere = misere}, advice.verdict, budget_);
  return {std::move(advice), std::move(explanation)};
}

}  // namespace nimber

#include "engine/session.hpp"

#include <absl/cleanup/cleanup.h>

#include "games/user/rule_game.hpp"
#include "problems/laws/case_laws.hpp"
#include "report/report.hpp"
#include "solver/laws/conjecture.hpp"
#include "solver/laws/trial.hpp"
#include "solver/resumable.hpp"

namespace nimber {
namespace {

/// If the clock ended one method, and another failed in its own way, a quicker machine might have answered.
template <typename Work>
auto naming_any_cut(const Budget& budget, Work work) {
  const auto hides_cut = [&](std::string_view message) {
    return budget.was_cut_short() && message.find(control("--time-limit")) == std::string_view::npos;
  };
  try {
    return work();
  } catch (const LimitError& error) {
    if (!hides_cut(error.what())) throw;
    throw LimitError(tr("{}; {}", error.what(), budget.note_on_cut()));
  } catch (const RuleError& error) {
    if (!hides_cut(error.what())) throw;
    throw RuleError(tr("{}; {}", error.what(), budget.note_on_cut()));
  }
}

/// Null if the user gave none.
std::unique_ptr<CaseLaw> own_law(Problem& problem, const ProblemRequest& request) {
  if (!request.formula) return nullptr;
  return CaseLaw::of_user(problem, *request.formula, [&](const Trial& trial) {
    const std::string why = written_by([&](Output& out) { write_finding(trial, out); });
    throw Refuted(tr("{}: {}", request.formula->source.name, trim(why)));
  });
}

}  // namespace

Position Session::position(std::string_view text) {
  Position read = reader_.position(text);
  if (!is_in_batch_) reader_.expect_settings_used();
  return read;
}

Domain Session::domain(std::string_view text, const LineRequest& line) {
  Domain read = read_domain(text, line, reader_, budget_);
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
  Verdict verdict =
      naming_any_cut(budget_, [&] { return nimber::solve(position, request.question, budget_); });
  Answer answer{std::move(position), std::move(verdict)};
  if (request.explains)
    answer.explanation = nimber::explain(answer.position, request.question, answer.verdict, budget_);
  return answer;
}

void Session::table(std::string_view name, const TableRequest& request, absl::FunctionRef<void(Table&)> use) {
  const Domain named = domain(name, request.line);
  run_resumably(named, request.checkpoint, [&] {
    naming_any_cut(budget_, [&] {
      Table cells(named, request.range, budget_);
      use(cells);
    });
  });
}

Count Session::count(std::string_view name, const CountRequest& request) {
  return naming_any_cut(budget_, [&] { return count_losses(game(name), request, budget_); });
}

void Session::pattern(std::string_view name, const PatternRequest& request,
                      absl::FunctionRef<void(const Finding&)> use) {
  const Domain named = domain(name, request.line);
  const auto find = [&] {
    const auto hand_over = [&](Finding finding) {
      if (request.explains) add_steps(finding, budget_);
      use(finding);
      const Trial* trial = std::get_if<Trial>(&finding);
      if (request.on_certificate && (trial == nullptr || !trial->counterexample))
        request.on_certificate(certificate_for(finding, request.formula, request.misere, budget_));
    };
    const auto with_cut = [&](Trial trial) {
      if (budget_.was_cut_short()) trial.cut_short = budget_.note_on_cut();
      return trial;
    };
    if (!named.line && has_problem(*named.game)) {
      Problem own(named.game, request.misere, budget_);
      return request.formula ? hand_over(with_cut(try_on_problem(own, *request.formula)))
                             : hand_over(find_problem_patterns(own, std::nullopt, request.is_thorough));
    }
    if (request.formula)
      return hand_over(with_cut(try_formula(named, *request.formula, request.misere, budget_)));
    hand_over(find_laws(named, {request.misere, request.is_thorough}, budget_));
  };
  run_resumably(named, request.checkpoint, [&] { naming_any_cut(budget_, find); });
}

const KnownProblem* Session::known_problem(std::string_view name, bool misere) {
  if (reader_.names_rules(name)) return nullptr;
  const KnownProblem& known = find_problem(trim(name));
  if (misere) throw InputError(tr("{} says itself who wins at the end, so it has no misere form", known.id));
  return &known;
}

GamePointer Session::game_of_problem(std::string_view name, const KnownProblem* known) {
  if (known != nullptr) return game_of(*known, {}, budget_);
  GamePointer read = reader_.game_or_problem(name);
  if (!is_in_batch_) reader_.expect_settings_used();
  return read;
}

bool Session::judge(std::string_view name, const ProblemRequest& request, JudgeOptions options,
                    const Source& input, Output& out) {
  const KnownProblem* const known = known_problem(name, request.misere);
  Problem problem(game_of_problem(name, known), request.misere, budget_);
  options.ignores_limits = known != nullptr;
  return naming_any_cut(
      budget_, [&] { return nimber::judge(problem, own_law(problem, request), options, input, out); });
}

Judged Session::judge_text(std::string_view name, const ProblemRequest& request, std::string_view input,
                           bool conjectures) {
  Judged judged;
  Output out([&](std::string_view piece) {
    budget_.require_room(judged.output.size() + piece.size(), 4);
    judged.output += piece;
  });
  const auto on_note = [&](std::string_view note) { judged.notes.emplace_back(note); };
  judged.is_conjectured = judge(name, request, {conjectures, false, on_note}, text_source(input), out);
  out.flush();
  return judged;
}

CheckResult Session::check(std::string_view name, const ProblemRequest& request,
                           const CheckOptions& options) {
  const KnownProblem* const known = known_problem(name, request.misere);
  Problem problem(game_of_problem(name, known), request.misere, budget_);
  CheckResult result =
      naming_any_cut(budget_, [&] { return nimber::check(problem, own_law(problem, request), options); });
  if (known == nullptr || known->wider.empty() || result.failure || !result.has_program) return result;
  Problem wider(game_of(*known, known->wider, budget_), false, budget_);
  if (std::optional<std::string> remark = check_beyond_limits(wider, options))
    result.remarks.push_back(std::move(*remark));
  return result;
}

ExportedSolution Session::export_solution(std::string_view name, const ProblemRequest& request,
                                          ExportLanguage language) {
  if (!reader_.names_rules(name))
    throw InputError(tr("expected a rule file with \"input\" and \"output\" lines, found {}", quote(name)));
  Problem problem(game(name), request.misere, budget_);
  return naming_any_cut(
      budget_, [&] { return nimber::export_solution(problem, own_law(problem, request), language); });
}

}  // namespace nimber

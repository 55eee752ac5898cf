#include "solver/laws/induced_trial.hpp"

#include "games/user/rule_game.hpp"
#include "laws/compiled_formula.hpp"
#include "laws/induction/uses.hpp"
#include "methods/proofs/windows.hpp"
#include "planner/tuning.hpp"
#include "solver/solve.hpp"
#include "solver/survey/survey.hpp"

namespace nimber {
namespace {

/// The formula is wrong at the suspect or after one of its moves, if it disobeys the rules there.
std::optional<Trial> refutation_near(const induction::Suspect& suspect, Quantity subject,
                                     const UserFormula& formula, const LawSetting& setting, Budget& budget) {
  constexpr std::size_t kMostMoves = 100;
  const std::vector<std::string>& names = setting.scope.parameters;
  ParameterValues values;
  for (std::size_t i = 0; i < names.size(); ++i) values[names[i]] = Words{suspect.parameters[i]};
  const GamePointer game = names.empty() ? setting.game : with_parameters(*setting.game, values, budget);
  Trial trial{game, subject};
  trial.changed_parameter = names.empty() ? "" : names[0];
  CompiledFormula law(formula.source, trial.variables, budget);
  const auto is_wrong_at = [&](StateView state) {
    const Question question{.misere = setting.scope.misere,
                            .ask = subject == Quantity::winner ? Ask::winner : Ask::value,
                            .may_prove = may_have_window(*game),
                            .may_induce = false};
    const Cell cell = cell_of(Position::of_one(game, state), question, budget);
    const std::optional<Word> said = law.number_at(words_in(state));
    if (!said || (subject != Quantity::winner && cell.quantity != subject)) return false;
    const Word expected = subject == Quantity::winner ? Word{cell.is_losing()} : cell.code;
    const Word got = subject == Quantity::winner ? Word{*said != 0} : *said;
    if (got != expected) trial.counterexample = {{state.begin(), state.end()}, expected, got};
    return got != expected;
  };
  const Numbers state(suspect.state.begin(), suspect.state.end());
  if (!game->rules->exists(state)) return std::nullopt;
  if (is_wrong_at(state)) return trial;
  std::size_t tried = 0;
  for (const Move& move : impartial_moves(*game->rules, state)) {
    if (std::ranges::any_of(move.after, is_wrong_at)) return trial;
    if (++tried == kMostMoves) break;
  }
  return std::nullopt;
}

}  // namespace

void try_by_induction(Trial& trial, const UserFormula& formula, const LawSetting& setting,
                      const ParameterTest& allows, Budget& budget) {
  Inductions inductions(setting, tuning::kInductionOfOwnFormula, budget);
  if (std::optional<Evidence> evidence = inductions.prove(formula.source.text, said_of(trial.subject))) {
    trial.proof = std::move(evidence);
    trial.unproved.clear();
    std::ranges::copy(setting.scope.parameters, std::back_inserter(trial.for_all));
    return;
  }
  if (!trial.proof && (trial.unproved.empty() || setting.game->notation->has_lists()))
    trial.unproved = inductions.why_not;
  if (!allows || !inductions.failed || setting.scope.is_from_starts) return;
  limit_met_by([&] {
    for (const induction::Suspect& suspect : induction::suspects_of(*inductions.failed)) {
      bool is_allowed = true;
      for (std::size_t i = 0; i < suspect.parameters.size(); ++i)
        is_allowed = is_allowed && allows(setting.scope.parameters[i], suspect.parameters[i]);
      std::optional<Trial> wrong;
      rules_fail_in([&] {
        is_in_reach(tuning::kSuspectedPosition, budget, [&] {
          wrong =
              is_allowed ? refutation_near(suspect, trial.subject, formula, setting, budget) : std::nullopt;
        });
      });
      if (wrong) return void(trial = std::move(*wrong));
    }
  });
}

}  // namespace nimber

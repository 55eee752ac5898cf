#include "methods/partizan/partizan_solver.hpp"

#include "methods/partizan/winning_moves.hpp"
#include "planner/portfolio.hpp"
#include "planner/tuning.hpp"
#include "values/partizan/spelling.hpp"

namespace nimber {
namespace {

/// A state and its negative add up to 0, however large they are, if play in them ends.
Position without_opposites(const Position& position) {
  if (std::ranges::none_of(position.parts, [](const Part& part) { return part.game->positive != nullptr; }))
    return position;
  std::map<std::pair<const Ruleset*, State>, std::int64_t> surplus;
  const auto entry = [&](const Game& game, StateView state) -> std::int64_t& {
    return surplus[{(game.positive ? *game.positive : game).rules.get(), copy_of(state)}];
  };
  position.each_state([&](Place /*place*/, const Game& game, StateView state) {
    entry(game, state) += game.positive ? -1 : 1;
  });
  Position rest{{}, position.to_move};
  for (const Part& part : position.parts) rest.parts.push_back({part.game, {}});
  position.each_state([&](Place place, const Game& game, StateView state) {
    const int sign = game.positive ? -1 : 1;
    const bool stays = sign * entry(game, state) > 0;
    if (stays) entry(game, state) -= sign;
    if (stays || game.cycles) rest.parts[place.part].states.push_back(state);
  });
  return rest;
}

/// Then a search of the game's own, if it has one, needs no forms.
bool stays_whole(const Position& position) {
  return position.is_lone() && position.parts[0].game->forms && !position.parts[0].game->traits().may_split;
}

}  // namespace

void PartizanSolver::run_or_free_memory(absl::FunctionRef<void()> work) try {
  work();
} catch (const LimitError&) {
  if (budget_.memory_used() > 0.4) memory_.reset();
  throw;
}

SplitSum PartizanSolver::forms_of(const Position& position) {
  SplitSum total;
  const Position rest = without_opposites(position);
  run_or_free_memory([&] {
    rest.each_state([&](Place place, const Game& /*game*/, StateView state) {
      total.add(values().of(rest.parts[place.part].game, state), values().forms);
    });
  });
  return total;
}

bool PartizanSolver::search(const Position& position, Side side) {
  bool wins = false;
  const Position rest = without_opposites(position);
  run_or_free_memory([&] {
    if (const std::optional<bool> own =
            stays_whole(position) ? values().wins_by_theory(position.parts[0].game, position.state({}), side)
                                  : std::nullopt)
      return void(wins = *own);
    CutoffSearch::Sum sum;
    rest.each_state([&](Place place, const Game& /*game*/, StateView state) {
      memory().search.add(rest.parts[place.part].game, state, sum);
    });
    wins = memory().search.wins_first(side, sum);
  });
  return wins;
}

Technique PartizanSolver::decide(const Position& position, Side side, bool wants_form, bool& wins) {
  const Effort for_forms = !position.is_lone()     ? Effort()
                           : wants_form            ? tuning::kLessLikely
                           : stays_whole(position) ? tuning::kFormsOfWholeState
                                                   : tuning::kFormsOfLoneState;
  const auto by_forms = [&] {
    const SplitSum total = forms_of(position);
    wins = values().forms.wins_first(side, total.other, total.plain);
  };
  const auto by_search = [&] { wins = search(position, side); };
  return first_to_finish({{for_forms, by_forms}, {{}, by_search}}, budget_) == 0 ? Technique::forms
                                                                                 : Technique::cutoffs;
}

bool PartizanSolver::wins_first(const Position& position, Side side) {
  bool wins = false;
  decide(position, side, false, wins);
  return wins;
}

Form PartizanSolver::form_of(const Position& position) {
  const SplitSum total = forms_of(position);
  return values().forms.sum(total.plain, total.other);
}

void PartizanSolver::add_value(const Position& position, Verdict& verdict) {
  const Form form = form_of(position);
  Forms& forms = values().forms;
  PartizanValue& value = verdict.partizan.value();
  if (!position.has_partizan_part()) verdict.value = forms.plain(form)->star;
  value.outcome = outcome_letter({forms.wins_first(Side::left, form), forms.wins_first(Side::right, form)});
  value.thermograph = Thermographs(forms).of(form);
  value.canonical = write_form(form, forms);
}

void PartizanSolver::solve(const Position& position, const Question& question, Verdict& verdict) {
  const bool wants_value = question.wants_description();
  const Side side = position.to_move;
  const std::uint64_t first_step = budget_.steps();
  BySide<bool> wins;
  verdict.technique = decide(position, side, wants_value, wins[side]);
  verdict.winner = first_if(wins[side]);
  if (!question.wants_moves()) return;
  const std::uint64_t steps_for_winner = budget_.steps() - first_step;

  // 1. The other side's start.
  PartizanValue& value = verdict.partizan.emplace();
  const auto add_outcome = [&] {
    wins[opponent_of(side)] = wins_first(position, opponent_of(side));
    value.outcome = outcome_letter(wins);
  };
  const Steps for_outcome = question.ask == Ask::move ? tuning::kOutcomeBesideWinner
                                                      : tuning::kOutcomeAsExtra + 2 * steps_for_winner;
  limit_met_by([&] { budget_.finishes_within(for_outcome, add_outcome); });

  // 2. The moves.
  if (wins[side]) {
    WinningMoves moves(position, verdict.winning, budget_);
    const auto by_forms = [&] { run_or_free_memory([&] { moves.decide_by_forms(values()); }); };
    const auto by_search = [&] {
      moves.decide_by_search([&](const Position& next) { return search(next, next.to_move); });
    };
    const bool were_forms_first = verdict.technique == Technique::forms;
    const std::optional<std::string> limit = limit_met_by([&] {
      were_forms_first
          ? first_to_finish({{{}, by_forms}, {tuning::kLessLikely, by_search}}, budget_)
          : first_to_finish(
                {{{}, by_search}, {wants_value ? tuning::kLessLikely : tuning::kFormsOfWholeState, by_forms}},
                budget_);
    });
    const Budget::Overtime overtime(budget_, Budget::Overtime::kToFinish);
    verdict.seek_moves([&] { moves.list(); });
    if (limit) verdict.winning.stop_at(*limit);
  }

  // 3. The value.
  if (!wants_value) return;
  if (question.is_thorough && !value.outcome) limit_met_by(add_outcome);
  // Forms that have decided the winner are nearly finished, however long that took.
  const Steps steps = tuning::kFormAsExtra + (verdict.technique == Technique::forms ? steps_for_winner : 0);
  if (const std::optional<std::string> note =
          seek_extra(tr("the canonical form"), steps, question.is_thorough, budget_,
                     [&] { add_value(position, verdict); }))
    verdict.notes.push_back(*note);
}

}  // namespace nimber

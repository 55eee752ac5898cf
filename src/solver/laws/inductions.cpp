#include "solver/laws/inductions.hpp"

#include "laws/induction/uses.hpp"
#include "planner/portfolio.hpp"
#include "solver/survey/survey.hpp"

namespace nimber {

using induction::Said;

LawSetting setting_for(const GamePointer& game, bool misere, const std::vector<std::string>& parameters) {
  LawSetting setting{game, {misere, parameters}, game->program->vocabulary};
  for (const std::string& name : parameters) {
    setting.scope.condition += fmt::format("{}{} >= 1", setting.scope.condition.empty() ? "" : " and ", name);
    setting.variables.add_parameter(name);
  }
  return setting;
}

Said said_of(Quantity subject) {
  return subject == Quantity::value ? Said::value : subject == Quantity::score ? Said::score : Said::loss;
}

induction::LawText text_of(const Law& law, const LawSetting& setting, bool tells_draws) {
  tells_draws = tells_draws && law.subject == Quantity::winner;
  const Formula whole =
      tells_draws ? Formula::of("0 if {} else -1 if {} else 1", law.draws ? law.draws : 0, law.formula)
                  : law.formula;
  // The text of a recursion that the language cannot define is meant for 64 bits only.
  return {!whole || (whole.has_call() && !law.period) ? "" : whole.text(),
          tells_draws ? Said::outcome : said_of(law.subject), setting.variables, setting.has_position};
}

bool Inductions::attempt(absl::FunctionRef<void()> work) {
  bool is_done = false;
  why_not = tr("the induction outgrew the effort that it had");
  // A law may be no formula of these variables, and the rules need make no sense with a parameter left open.
  const std::optional<std::string> limit =
      limit_met_by([&] { rules_fail_in([&] { is_done = budget_.finishes_within(steps_, work); }); });
  if (limit) why_not = *limit;
  return is_done;
}

bool Inductions::can_read_rules() {
  if (!can_read_)
    can_read_ = attempt(
        [&] { begun_ = std::make_shared<induction::Proof>(setting.game->program, setting.scope, budget_); });
  return *can_read_;
}

std::optional<Evidence> Inductions::prove(const std::string& text, Said said, const std::string& where,
                                          const Formula& formula) {
  const induction::LawText law{text, said, setting.variables, setting.has_position};
  induction::Scope scope = setting.scope;
  scope.where = where;
  if (where.empty() ? !can_read_rules() : scope.is_from_starts) return std::nullopt;

  std::shared_ptr<induction::Proof> proof = of_numbers_;
  bool is_proved = false;
  if (proof && proof->scope == scope && said < Said::value)
    attempt([&] { is_proved = proof->prove_too(law); });
  is_proved =
      is_proved || attempt([&] {
        failed = proof = begun_ && where.empty()
                             ? std::move(begun_)
                             : std::make_shared<induction::Proof>(setting.game->program, scope, budget_);
        const std::optional<induction::LawText> helper = formula && scope.is_from_starts && said == Said::loss
                                                             ? helper_for(formula, setting, *proof, budget_)
                                                             : std::nullopt;
        proof->prove(law, helper);
      });
  if (!is_proved) return std::nullopt;
  failed = nullptr;
  why_not.clear();
  if (said >= Said::value) of_numbers_ = proof;
  return Evidence{.theorem = translated("induction"),
                  .induction = proof,
                  .measures = proof->measures,
                  .condition = scope.condition};
}

bool Inductions::prove(Law& law) {
  if (law.is_proved()) return true;
  const induction::LawText own = text_of(law, setting, static_cast<bool>(law.draws));
  if (own.text.empty() || (law.where && law.where.text().empty())) return false;
  std::optional<Evidence> evidence =
      prove(own.text, own.said, law.where ? law.where.text() : "", law.formula);
  if (!evidence) return false;
  evidence->checked_to = law.evidence.checked_to;
  evidence->survey = law.evidence.survey;
  law.evidence = std::move(*evidence);
  return true;
}

void add_steps(Evidence& evidence, Quantity subject) {
  if (evidence.induction) {
    const bool is_derived = subject == Quantity::winner && evidence.induction->law->said >= Said::value;
    evidence.steps = induction::steps_in_words(*evidence.induction);
    if (is_derived) evidence.steps.push_back(tr("The law of who wins says the same as this one does."));
  } else if (!evidence.window.empty()) {
    evidence.steps = evidence.window;
  } else if (evidence.automaton) {
    evidence.steps = {subject == Quantity::winner
                          ? tr("No move joins two of its losses, and every other position has a move to one.")
                          : tr("Each value that it gives is the least that no move leads to."),
                      tr("The automata decide that for all positions at once, digit by digit.")};
  }
}

}  // namespace nimber

#include "solver/laws/trial.hpp"

#include "language/front/compiler.hpp"
#include "laws/compiled_formula.hpp"
#include "laws/induction/uses.hpp"
#include "laws/proof/statement.hpp"
#include "methods/proofs/provers.hpp"
#include "planner/tuning.hpp"
#include "solver/laws/period_laws.hpp"

namespace nimber {

namespace {

/// The first that induction has proved: of the most parameters, and of who wins if there is a choice.
std::shared_ptr<induction::Proof> induction_in(const Finding& finding) {
  if (const Trial* trial = std::get_if<Trial>(&finding))
    return trial->proof ? trial->proof->induction : nullptr;
  const Law* best = nullptr;
  const auto rank = [](const Law& law) {
    return std::tuple(!law.where, law.for_all.size(), law.subject == Quantity::winner);
  };
  for (const Law& law : std::get<Patterns>(finding).laws) {
    if (law.evidence.induction && (best == nullptr || rank(law) > rank(*best))) best = &law;
  }
  return best == nullptr ? nullptr : best->evidence.induction;
}

/// The checker gets an induction on the law's formula, so that it need not know the theorem of the window.
std::shared_ptr<induction::Proof> induction_for_window(const GamePointer& game,
                                                       const std::optional<UserFormula>& formula, bool misere,
                                                       Budget& budget) {
  const std::vector<Law> laws = laws_of_window(game, misere, budget).value().laws;
  const LawSetting setting = setting_for(game, misere);
  const bool is_partizan = game->traits().is_partizan;
  const bool has_draws = laws[0].draws || laws[1].draws;
  induction::LawText first = text_of(laws[0], setting, has_draws);
  // The user's formula is the law if it says as much, and else is shown to agree with it.
  std::optional<induction::LawText> own;
  if (formula) own = {formula->source.text, induction::Said::loss, setting.variables};
  if (own && own->said == first.said) first = *std::exchange(own, std::nullopt);
  try {
    const auto proof = std::make_shared<induction::Proof>(game->program, setting.scope, budget);
    proof->prove(first, is_partizan ? std::optional(text_of(laws[1], setting, has_draws)) : std::nullopt);
    if (!own || (!is_partizan && proof->prove_too(*own))) return proof;
    throw automata::Unprovable(tr("a condition for a loss does not tell a draw from a win"));
  } catch (const automata::Unprovable& error) {
    throw LimitError(tr("there is no certificate, as {}", error.what()));
  }
}

bool rests_on_window(const Finding& finding) {
  if (const Trial* trial = std::get_if<Trial>(&finding)) return trial->proof && !trial->proof->window.empty();
  return std::ranges::any_of(std::get<Patterns>(finding).laws,
                             [](const Law& law) { return !law.evidence.window.empty(); });
}

}  // namespace

void add_steps(Finding& finding, Budget& budget) {
  const Budget::Overtime overtime(budget, Budget::Overtime::kToFinish);
  limit_met_by([&] {
    if (Trial* trial = std::get_if<Trial>(&finding))
      return trial->proof ? add_steps(*trial->proof, trial->subject) : void();
    const induction::Proof* told = nullptr;
    bool has_told_window = false;
    for (Law& law : std::get<Patterns>(finding).laws) {
      if ((told != nullptr && law.evidence.induction.get() == told) ||
          (!law.evidence.window.empty() && std::exchange(has_told_window, true)))
        law.evidence.steps = {law.evidence.window.empty() ? tr("This follows from the law above.")
                                                          : tr("This follows from the window above.")};
      else
        add_steps(law.evidence, law.subject);
      told = law.evidence.induction.get();
    }
  });
}

std::string certificate_for(const Finding& finding, const std::optional<UserFormula>& formula, bool misere,
                            Budget& budget) {
  const Domain domain = std::visit([](const auto& found) { return found.domain; }, finding);
  const Game& game = *domain.game;
  if ((domain.line && induction_in(finding) == nullptr) || (!game.program && !game.definition))
    throw InputError(
        tr("a certificate is stated from the rules, so it needs a whole game in a rule file, or {}",
           control("--moves")));
  std::shared_ptr<induction::Proof> induced = induction_in(finding);
  if (!induced && rests_on_window(finding))
    induced = induction_for_window(domain.game, formula, misere, budget);
  if (induced) {
    const Budget::Overtime overtime(budget, Budget::Overtime::kToWrite);
    const std::string name = printable(game.name(Detail::brief));
    return induction::smt_certificate(*induced, misere ? tr("{}, in misere play", name) : name);
  }
  const auto refuse = [](std::string_view why) {
    return LimitError(tr("there is no certificate, as {}", why));
  };
  const auto [prover, why_not] = provable(game, budget);
  if (prover == nullptr) throw refuse(why_not);

  const automata::Topic topic{formula ? formula->subject : Quantity::winner, misere};
  const Vocabulary& names = prover->layout.vocabulary;
  ProgramPointer program = formula ? compile_formula(formula->source, names, budget) : nullptr;
  if (const Patterns* patterns = std::get_if<Patterns>(&finding)) {
    for (const Law& law : patterns->laws) {
      if (law.subject == topic.subject && law.is_proved() && !law.expression().empty() && !program)
        program = compile_law(law.expression(), names, budget);
    }
  }
  const std::optional<std::string> limit = limit_met_by([&] {
    if (program && prover->test(program, topic))
      throw LimitError(tr("the formula is false at some position"));
  });
  if (limit && formula) throw refuse(*limit);
  if (limit) program = nullptr;
  const automata::Proof* proof = prover->known(topic);
  limit_met_by([&] {
    budget.finishes_within(tuning::steps_for_limit(budget, tuning::kPaceOfProofs),
                           [&] { proof = prover->prove(topic); });
  });
  if (proof == nullptr) throw refuse(prover->why_not(topic));
  const Budget::Overtime overtime(budget, Budget::Overtime::kToWrite);
  return automata::mona_certificate(*proof, *prover, program);
}

}  // namespace nimber

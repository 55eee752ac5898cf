#include "solver/proofs/proved_trial.hpp"

#include "language/compiler.hpp"
#include "laws/formula.hpp"
#include "laws/proof/certificate.hpp"
#include "laws/proof/statement.hpp"
#include "solver/proofs/period_set.hpp"
#include "solver/proofs/provers.hpp"

namespace nimber {
namespace {

using automata::Refutation;

/// Says whether the game has a period that a theorem proves.
bool decide_by_period(const ProgramPointer& formula, bool misere, Trial& trial, Budget& budget) {
  const std::optional<Law> law =
      proved_period_law(trial.game, trial.subject, misere, std::min(1.0, budget.seconds_left() / 2), budget);
  if (!law) return false;
  const automata::Topic topic{trial.subject};
  const automata::Layout layout(trial.variables);
  automata::Arithmetic binary(automata::Numeration::binary(), budget);
  const automata::Automaton truth = period_set(*law, binary);
  const automata::Automaton heaps = binary.everything(layout.tracks());
  const automata::FormulaClaim claim = automata::claim_of(formula, topic.is_value(), layout, budget);
  automata::rule_out(claim.hazards, heaps, layout, binary);
  const automata::Automaton said =
      automata::Arithmetic::both(binary.of(claim.claim), binary.everything(truth.tracks()));
  if (const std::optional<Refutation> wrong = automata::difference_from(truth, said, topic, binary)) {
    trial.counterexample = {wrong->point, wrong->truth, wrong->said};
  } else {
    trial.proved_as = Law{.kind = law->kind, .theorem = law->theorem};
  }
  return true;
}

void decide_by_rules(const ProgramPointer& formula, bool misere, Trial& trial, Budget& budget) {
  if (trial.game->definition && !trial.game->definition->cells.empty()) return;
  const auto [prover, why_not] = provable(*trial.game, budget);
  trial.unproved = why_not;
  if (prover == nullptr) return;
  const automata::Topic topic{trial.subject, misere};
  // The test of a false formula can blow up, where the true law would show its mistake at once.
  constexpr std::uint64_t kQuickSteps = 10'000'000;
  std::optional<Refutation> wrong;
  const auto test = [&] { wrong = prover->test(formula, topic); };
  if (!budget.finishes_within(kQuickSteps, test)) {
    prover->prove(topic, budget.seconds_left() / 3);
    test();
  }
  if (wrong) {
    const State state = prover->layout.state_at(wrong->point);
    trial.counterexample = {{state.begin(), state.end()}, wrong->truth, wrong->said};
  } else {
    automata::mark_proved(trial.proved_as.emplace(), *prover->known(topic));
  }
}

}  // namespace

void decide_formula(const Formula& formula, bool misere, Trial& trial, Budget& budget) {
  if (trial.subject == Quantity::score) return;
  const ProgramPointer program = compile_formula(formula.source, trial.variables, budget);
  try {
    const Budget::Deadline deadline(budget, share_for_proof(0.5, budget));
    if (!decide_by_period(program, misere, trial, budget)) decide_by_rules(program, misere, trial, budget);
  } catch (const automata::Unprovable& error) {
    trial.unproved = error.what();
  } catch (const LimitError&) {
    trial.unproved = tr("its automata outgrew the time or the memory that they had");
  }
}

std::string certificate_for(const Finding& finding, const std::optional<Formula>& formula, bool misere,
                            Budget& budget) {
  const Game& game = *std::visit([](const auto& found) { return found.game; }, finding);
  if (!game.program && !game.definition)
    throw InputError(
        tr("a certificate is stated from the rules, so it needs a whole game in a rule file, or {}",
           control("--moves")));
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
      if (law.subject == topic.subject && !law.theorem.empty() && !law.expression.empty() && !program)
        program = compile_law(law.expression, names, budget);
    }
  }
  const std::optional<std::string> limit = limit_met_by([&] {
    if (program && prover->test(program, topic))
      throw LimitError(tr("the formula is false at some position"));
  });
  if (limit && formula) throw refuse(*limit);
  if (limit) program = nullptr;
  const automata::Proof* proof = prover->prove(topic, share_for_proof(0.9, budget));
  if (proof == nullptr) throw refuse(prover->why_not(topic));
  const Budget::Overtime overtime(budget, Budget::Overtime::kToWrite);
  return automata::mona_certificate(*proof, *prover, program);
}

}  // namespace nimber

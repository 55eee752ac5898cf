#include "laws/proof/prover.hpp"

#include <absl/cleanup/cleanup.h>

#include "laws/automata/atoms.hpp"

namespace nimber::automata {
namespace {

Claim is_at(const Tracks& tracks, NumberSpan point) {
  std::vector<Claim> parts;
  for (std::size_t i = 0; i < tracks.size(); ++i) parts.push_back(equal(Linear::of(tracks[i]), point[i]));
  return all_of(parts);
}

/// The least number that a set of points with values has at the point.
std::optional<Integer> value_in(const Automaton& set, NumberSpan point, Arithmetic& arithmetic) {
  const Tracks tracks(set.tracks().begin(), set.tracks().end() - 1);
  const std::optional<Numbers> least =
      arithmetic.member_of(Arithmetic::both(set, arithmetic.of(is_at(tracks, point))).projected(tracks));
  return least ? std::optional(least->at(0)) : std::nullopt;
}

/// `truth` need be right only at the point.
Refutation refutation_at(Numbers point, const Automaton& truth, const Automaton& said, Topic topic,
                         Arithmetic& arithmetic) {
  const auto cell_in = [&](const Automaton& set) -> std::optional<Integer> {
    return topic.is_value() ? value_in(set, point, arithmetic) : Integer(arithmetic.contains(set, point));
  };
  return {point, cell_in(truth).value(), cell_in(said)};
}

}  // namespace

std::optional<Refutation> difference_from(const Automaton& law, const Automaton& said, Topic topic,
                                          Arithmetic& arithmetic) {
  std::optional<Numbers> point = arithmetic.member_of(arithmetic.disagreement(law, said));
  if (!point) return std::nullopt;
  if (topic.is_value()) point->pop_back();
  return refutation_at(std::move(*point), law, said, topic, arithmetic);
}

Prover::Prover(const Game& game, Layout points, Budget& own_budget)
    : program(game.program),
      ruleset(game.rules),
      notation(game.notation),
      layout(std::move(points)),
      claims(claims_of(program, layout, own_budget)),
      budget(own_budget) {}

std::vector<Numeration> Prover::numerations_for(const Claim& claim) const {
  return automata::numerations_for(Claim({Claim::Kind::all, {claim, claims.whole()}}));
}

std::shared_ptr<RuleAutomata> Prover::rules_in(Numeration numeration) {
  std::shared_ptr<RuleAutomata>& rules = rules_[numeration];
  if (!rules) rules = std::make_shared<RuleAutomata>(claims, layout, numeration, budget);
  return rules;
}

std::shared_ptr<RuleAutomata> Prover::likeliest_rules() {
  return rules_in(numerations_for(Claim::truth(true))[0]);
}

const Measures& Prover::ending() {
  if (!ending_) ending_ = prove_ending(*likeliest_rules());
  return *ending_;
}

const Proof* Prover::known_for(const Claim& claim, Topic topic) const {
  for (auto [entry, end] = proofs_.equal_range(topic); entry != end; ++entry) {
    if (suits(entry->second.rules->numeration, claim)) return &entry->second;
  }
  return nullptr;
}

const Proof* Prover::known(Topic topic) const { return known_for(Claim::truth(true), topic); }

const Proof* Prover::prove(Topic topic, Steps for_least) {
  Attempt& attempt = attempts_[topic];
  const absl::Cleanup charge = [&, before = budget.steps()] { attempt.steps += budget.steps() - before; };
  try {
    if (!attempt.has_failed && known(topic) == nullptr) {
      ending();
      if (!attempt.hunt) attempt.hunt = hunt_for_law(*this, topic);
      if (std::optional<Proof> proof = attempt.hunt(for_least)) proofs_.emplace(topic, std::move(*proof));
    }
  } catch (const Unprovable& error) {
    attempt = {nullptr, attempt.steps, error.what(), true};
  } catch (const RuleError&) {
    attempt = {nullptr, attempt.steps, tr("the rules overflow on small positions"), true};
  } catch (const LimitError& error) {
    // The next request may have more room, or time of its own.
    attempt = {nullptr, attempt.steps, budget.was_cut_short() ? "" : error.what()};
    keep_only_proofs();
    throw;
  }
  attempt.hunt = nullptr;
  return known(topic);
}

std::string Prover::why_not(Topic topic) {
  const std::string& why = attempts_[topic].why_not;
  return why.empty() ? tr("no automaton was found in the time that it had") : why;
}

void Prover::keep_only_proofs() {
  rules_.clear();
  for (const auto& [topic, proof] : proofs_) {
    proof.rules->forget_claims();
    rules_[proof.rules->numeration] = proof.rules;
  }
}

std::optional<Refutation> Prover::test(const ProgramPointer& formula, Topic topic, const Claim& beside) {
  const FormulaClaim said = claim_of(formula, topic.is_value(), layout, budget);
  const Claim all({Claim::Kind::all, {said.whole(), beside}});
  const Proof* const proof = known_for(all, topic);
  const std::shared_ptr<RuleAutomata> rules =
      proof != nullptr ? proof->rules : rules_in(numerations_for(all)[0]);
  rule_out(said.hazards, rules->positions, layout, *rules);
  const Automaton set = Arithmetic::both(Arithmetic::both(rules->of(said.claim), rules->positions),
                                         rules->everything(rules->tracks_of(topic)));
  if (proof != nullptr) return difference_from(proof->law, set, topic, *rules);
  const Measures& measures = ending();
  const Automaton implied = rules->implied_by(set, topic);
  const Automaton flaws = rules->disagreement(set, implied);
  if (flaws.is_empty()) {
    proofs_.emplace(topic, Proof{topic, rules, set, measures});
    return std::nullopt;
  }
  // A flaw may come from a mistake later in play. After the last flaw there is none.
  Numbers point = last_in_play(flaws.projected({layout.value_track()}), measures, *rules);
  const Automaton truth =
      topic.is_value() ? rules->difference(rules->everything(set.tracks()), rules->before(set)) : implied;
  return refutation_at(std::move(point), truth, set, topic, *rules);
}

}  // namespace nimber::automata

// Counts from a law: by remainders, or digit by digit over its automaton.
#include "language/front/compiler.hpp"
#include "laws/automata/atoms.hpp"
#include "laws/automata/tally.hpp"
#include "laws/compiled_formula.hpp"
#include "laws/proof/statement.hpp"
#include "methods/proofs/period_set.hpp"
#include "methods/proofs/provers.hpp"
#include "solver/count/totals.hpp"

namespace nimber {
namespace {

using automata::Arithmetic;
using automata::Automaton;
using automata::Claim;
using automata::DigitTally;
using automata::Layout;
using automata::Track;

/// A period without a saltus, where no expression looks at the heaps.
Totals count_by_remainders(const Law& law, const CountJob& job) {
  const auto [preperiod, length, saltus] = *law.period;
  const Integer end = job.request.last + 1;
  if (const auto [first, count] = law.losing_remainders; count > 0 && job.subject() == Quantity::winner)
    return {end / length * count + std::clamp<Integer>(end % length - first, 0, count), 0};
  const Integer rounds = std::max<Integer>(end - preperiod, 0) / length;
  const Integer rest = end - rounds * length;
  // For each value: how often it comes in one period, and in all that is not a whole period.
  std::map<std::int64_t, std::array<std::size_t, 2>> counts;
  for (std::size_t heap = 0; heap < preperiod + length && heap < end; ++heap) {
    job.budget.spend(16);
    const std::int64_t cell =
        cell_code(law.formula.at(job.game->notation->vocabulary.coordinates, Numbers{heap}).value());
    auto& [in_period, in_rest] = counts[law.subject == Quantity::value ? cell : cell != 0 ? 0 : 1];
    in_period += heap >= preperiod ? 1 : 0;
    in_rest += heap < rest ? 1 : 0;
  }
  TotalsByValue totals;
  for (const auto& [value, own] : counts) totals[value].count = rounds * own[0] + own[1];
  return losses_among(totals, job);
}

class DigitCount {
 public:
  DigitCount(const CountJob& job, const Layout& layout) : job_(job), layout_(layout) {
    const auto on_layout = [&](const RuleSource& source) {
      return compile_formula(source, layout.vocabulary, job.budget);
    };
    const std::optional<Definition>& definition = job.game->definition;
    if (definition && !definition->cells.empty() && layout.axes() > job.game->notation->axes())
      cells_ =
          claim_of(compile_law(definition->cells, layout.vocabulary, job.budget), false, layout, job.budget)
              .claim;
    if (job.where) where_ = claim_of(on_layout(job.where->source), false, layout, job.budget);
    if (job.sum) sum_ = polynomial_of(on_layout(job.sum->source), layout, job.budget);
  }

  /// For what they need of a numeration.
  [[nodiscard]] Claim formulas() const { return where_.whole() & sum_.whole(); }

  Totals over(const Automaton& law, Arithmetic& arithmetic) {
    const CountRequest& request = job_.request;
    Automaton set = Arithmetic::both(law, arithmetic.of(cells_));
    const auto points = [&] { return set.projected({layout_.value_track()}); };
    if (!where_.hazards.empty()) rule_out(where_.hazards, points(), layout_, arithmetic);
    set = Arithmetic::both(set, arithmetic.of(where_.claim));
    if (!sum_.hazards.empty()) rule_out(sum_.hazards, points(), layout_, arithmetic);
    set = Arithmetic::both(set, arithmetic.of(sum_.claim));

    if (job_.subject() == Quantity::winner)
      return totals_in(tally(set, request.modulus.value_or(0), arithmetic).totals());
    if (arithmetic.numeration == automata::Numeration::binary()) {
      Spectrum spectrum;
      for (const auto& [numbers, masks] : tally(set, 0, arithmetic).transform(layout_.value_track()))
        spectrum[totals_in(numbers)] += masks;
      return losses_among(spectrum, job_);
    }
    const std::optional<Integer> largest =
        set.is_empty() ? 0 : arithmetic.largest(set, layout_.value_track());
    if (!largest) throw automata::Unprovable(tr("its values have no bound, and xor needs base 2"));
    TotalsByValue totals;
    for (std::int64_t value = 0; value <= *largest; ++value) {
      const Automaton has_value = arithmetic.of(equal(automata::Linear::of(layout_.value_track()), value));
      totals[value] = totals_in(tally(Arithmetic::both(set, has_value), 0, arithmetic).totals());
    }
    return losses_among(totals, job_);
  }

 private:
  [[nodiscard]] DigitTally tally(const Automaton& set, const Integer& modulus,
                                 const Arithmetic& arithmetic) const {
    DigitTally::Box box;
    for (std::size_t axis = 0; axis < layout_.axes(); ++axis) {
      if (layout_.is_number[axis]) box[Layout::track(axis)] = job_.request.last;
    }
    std::vector<automata::Product> products{{}};
    products.insert(products.end(), sum_.products.begin(), sum_.products.end());
    return {set, box, std::move(products), modulus, arithmetic.numeration, job_.budget};
  }

  static Totals totals_in(NumberSpan numbers) {
    Totals totals{numbers[0], 0};
    for (const Integer& product : numbers.subspan(1)) totals.sum += product;
    return totals;
  }

  const CountJob& job_;
  const Layout& layout_;
  Claim cells_ = Claim::truth(true);
  automata::FormulaClaim where_{Claim::truth(true), {}};
  automata::PolynomialClaim sum_{{Claim::truth(true), {}}, {}};
};

std::vector<Layout::Lengths> lengths_in(const CountJob& job) {
  std::vector<Layout::Lengths> lengths;
  for (const FieldKind kind : job.game->notation->vocabulary.kinds)
    lengths.push_back(kind == FieldKind::number ? Layout::Lengths{}
                                                : Layout::Lengths{0, job.longest.value()});
  return lengths;
}

/// An expression holds for all positions, so it is enough to know which those are.
Totals count_by_expression(const Law& law, const CountJob& job) {
  const Game& game = *job.game;
  if (std::ranges::any_of(game.notation->vocabulary.kinds, is_text))
    throw automata::Unprovable(tr("its positions are not numbers"));
  if (job.longest > Layout::kMostAxes)
    throw automata::Unprovable(tr("its lists are too long for an automaton"));
  const Layout layout(game.notation->vocabulary, lengths_in(job));
  DigitCount count(job, layout);
  automata::FormulaClaim said = claim_of(compile_law(law.expression(), layout.vocabulary, job.budget),
                                         law.subject == Quantity::value, layout, job.budget);
  const Claim exists =
      game.program ? automata::positions_of(game.program, layout, job.budget) : Claim::truth(true);
  Arithmetic arithmetic(automata::numerations_for(said.whole() & count.formulas() & exists)[0], job.budget);
  const Automaton positions = Arithmetic::both(arithmetic.of(exists), arithmetic.everything(layout.tracks()));
  rule_out(said.hazards, positions, layout, arithmetic);
  return count.over(Arithmetic::both(arithmetic.of(said.claim), positions), arithmetic);
}

Totals count_by_automaton(const Law& law, const CountJob& job) {
  const auto [members, numeration] = law.automaton();
  const Layout layout(job.game->notation->vocabulary);
  Arithmetic arithmetic(numeration, job.budget);
  const Claim exists = job.game->traits().has_gaps
                           ? automata::positions_of(job.game->program, layout, job.budget)
                           : Claim::truth(true);
  return DigitCount(job, layout).over(Arithmetic::both(members, arithmetic.of(exists)), arithmetic);
}

}  // namespace

Totals count_by_law(const Law& law, const CountJob& job) {
  try {
    if (law.automaton) return count_by_automaton(law, job);
  } catch (const automata::Unprovable&) {
    // The request may read digits in another base, which an expression can follow.
    if (law.expression().empty()) throw;
  }
  if (!law.period || job.game->traits().has_gaps) return count_by_expression(law, job);
  if (law.period->saltus == 0 && !job.where && !job.sum) return count_by_remainders(law, job);
  const Layout layout(job.game->notation->vocabulary);
  Arithmetic binary(automata::Numeration::binary(), job.budget);
  return DigitCount(job, layout).over(period_set(law, layout.vocabulary, binary), binary);
}

std::pair<Totals, std::string> count_by_proof(const CountJob& job) {
  const bool has_own_bounds =
      !job.longest || (!job.request.max_length && provable(*job.game, job.budget).prover != nullptr);
  if (!has_own_bounds && job.longest > Layout::kMostAxes)
    throw automata::Unprovable(tr("its lists are too long for an automaton"));
  const auto [prover, why_not] =
      has_own_bounds ? provable(*job.game, job.budget) : provable(*job.game, lengths_in(job), job.budget);
  if (prover == nullptr) throw automata::Unprovable(why_not);
  DigitCount count(job, prover->layout);
  const automata::Topic topic{job.subject(), job.request.misere};
  // Xor needs the digits of base 2, and so may the expressions.
  const Claim bits({.kind = Claim::Kind::digit, .number = 2});
  if (prover->prove(topic) == nullptr) {
    prover->keep_only_proofs();
    throw automata::Unprovable(prover->why_not(topic));
  }
  const automata::Proof* proof =
      topic.is_value() ? automata::proof_for(bits & count.formulas(), topic, *prover) : nullptr;
  if (proof == nullptr) proof = automata::proof_for(count.formulas(), topic, *prover);
  if (proof == nullptr)
    throw automata::Unprovable(tr("its law and the expression read digits in different bases"));
  return {count.over(proof->law, *proof->rules),
          tr("an automaton in {}", proof->rules->numeration.in_words())};
}

}  // namespace nimber

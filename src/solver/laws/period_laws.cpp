#include "solver/laws/period_laws.hpp"

#include "games/heaps/heap_quotient.hpp"
#include "planner/tuning.hpp"
#include "solver/periods.hpp"

namespace nimber {
namespace {

/// The least period of who wins, given that of the values. With a saltus, the losses end.
Period winner_period(absl::FunctionRef<bool(const Integer& heap)> is_loss, Period values, Budget& budget) {
  if (values.saltus != 0) values = {values.preperiod + values.length, 1, 0};
  const auto loses = [&](const Integer& heap) {
    budget.spend();
    return is_loss(heap);
  };
  const auto repeats = [&](std::size_t length) {
    std::size_t heap = values.preperiod;
    while (heap < values.preperiod + values.length && loses(heap) == loses(heap + length)) ++heap;
    return heap == values.preperiod + values.length;
  };
  for (std::size_t factor = 2, unfactored = values.length; unfactored > 1; ++factor) {
    if (factor * factor > unfactored) factor = unfactored;
    for (; unfactored % factor == 0; unfactored /= factor) {
      if (repeats(values.length / factor)) values.length /= factor;
    }
  }
  while (values.preperiod > 0 && loses(values.preperiod - 1) == loses(values.preperiod - 1 + values.length))
    --values.preperiod;
  return values;
}

Law proved_law(const GamePointer& game, Quantity subject, Period period, const ProvedPeriod& proof,
               const CellOfHeap& cell, Budget& budget) {
  const Formula heap = Formula::name(game->notation->vocabulary.coordinates[0]);
  const std::string& known = subject == Quantity::value ? proof.value_expression : proof.losing_expression;
  Law law = periodic_law(subject, heap, period, cell, budget);
  if (!known.empty()) {
    law.formula = Formula::of(known, heap);
    law.draws = {};
    law.summary.clear();
    law.has_equations = false;
  }
  law.evidence.theorem = translated(proof.theorem);
  law.evidence.checked_to = proof.checked_to;
  law.losing_remainders = proof.losing_remainders;
  law.facts.insert(law.facts.end(), proof.constants.begin(), proof.constants.end());
  return law;
}

}  // namespace

Patterns laws_of_period(const GamePointer& game, bool misere, const ProvedPeriod& proof, Budget& budget) {
  const Budget::Overtime overtime(budget, Budget::Overtime::kToFinish);
  const auto value = [game](const Integer& heap) { return game->values->value({&heap, 1}); };
  const auto winner = [game, misere, value](const Integer& heap) {
    return Cell::of(misere ? game->winners->winner(StateList::of_one(Numbers{heap}), true)
                           : first_if(value(heap) != 0))
        .code;
  };
  if (misere)
    return {game,
            Quantity::winner,
            proof.checked_to,
            {proved_law(game, Quantity::winner, proof, proof, winner, budget)}};
  Patterns patterns{game,
                    Quantity::value,
                    proof.checked_to,
                    {proved_law(game, Quantity::value, proof, proof, value, budget)}};
  // A formula's period can be far too long to walk, and then the formula has the winner too.
  const Period of_winner =
      proof.losing_expression.empty()
          ? winner_period([&](const Integer& heap) { return value(heap) == 0; }, proof, budget)
          : Period{proof.preperiod, proof.length, 0};
  patterns.laws.push_back(proved_law(game, Quantity::winner, of_winner, proof, winner, budget));
  return patterns;
}

Patterns laws_of_quotient_period(const GamePointer& game, Budget& budget) {
  HeapQuotient& heaps = *game->quotient;
  const auto loses = [game, &heaps](const Integer& heap) -> bool {
    return heaps.quotient().monoid().is_losing[heaps.element(heap)];
  };
  const auto winner = [loses](const Integer& heap) { return Cell::of(first_if(!loses(heap))).code; };
  const ProvedPeriod& proof = heaps.period().value();
  return {game,
          Quantity::winner,
          proof.checked_to,
          {proved_law(game, Quantity::winner, winner_period(loses, proof, budget), proof, winner, budget)}};
}

std::optional<Law> period_law(const GamePointer& game, Quantity subject, bool misere, Budget& budget) {
  const std::optional<ProvedPeriod> proof = seek_period(*game, misere);
  if (!proof) return std::nullopt;
  std::vector<Law> laws = laws_of_period(game, misere, *proof, budget).laws;
  const auto law = std::ranges::find(laws, subject, &Law::subject);
  return law == laws.end() ? std::nullopt : std::optional(std::move(*law));
}

std::optional<ProvedPeriod> quick_period(Table& table, Budget& budget) {
  if (table.axes() != 1 || table.quantity() == Quantity::winner || table.range().misere) return std::nullopt;
  const Budget::Overtime overtime(budget, Budget::Overtime::kToFinish);
  if (const Game* game = table.domain().whole_game()) {
    if (auto proof = look_for_period(*game, false, SIZE_MAX, tuning::kPeriodForPlot, budget)) return proof;
  }
  if (table.range().from != 0 || table.cell_count() > tuning::kLargestFittedTable / 4) return std::nullopt;
  const auto cells = table.codes();
  if (std::ranges::count(cells, Cell::kGap) > 0) return std::nullopt;
  std::vector<Law> laws = fit_laws({table.quantity(), {"n"}, cells.size(), cells, budget});
  const std::optional<Period> period = laws.empty() ? std::nullopt : laws[0].period;
  return period ? std::optional(ProvedPeriod{*period, ""}) : std::nullopt;
}

}  // namespace nimber

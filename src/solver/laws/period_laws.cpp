#include "solver/laws/period_laws.hpp"

#include "games/heaps/heap_quotient.hpp"
#include "methods/proofs/windows.hpp"
#include "planner/tuning.hpp"
#include "solver/periods.hpp"

namespace nimber {
namespace {

/// The least period of the cells, given some period of them.
Period least_period(const CellOfHeap& own_cell, Period period, Budget& budget) {
  const auto cell = [&](const Integer& heap) {
    budget.spend();
    return own_cell(heap);
  };
  const auto repeats = [&](std::size_t length) {
    std::size_t heap = period.preperiod;
    while (heap < period.preperiod + period.length && cell(heap) == cell(heap + length)) ++heap;
    return heap == period.preperiod + period.length;
  };
  for (std::size_t factor = 2, unfactored = period.length; unfactored > 1; ++factor) {
    if (factor * factor > unfactored) factor = unfactored;
    for (; unfactored % factor == 0; unfactored /= factor) {
      if (repeats(period.length / factor)) period.length /= factor;
    }
  }
  while (period.preperiod > 0 && cell(period.preperiod - 1) == cell(period.preperiod - 1 + period.length))
    --period.preperiod;
  return period;
}

/// The least period of who wins, given that of the values. With a saltus, the losses end.
Period winner_period(const CellOfHeap& winner, Period values, Budget& budget) {
  return least_period(winner, values.saltus == 0 ? values : Period{values.preperiod + values.length}, budget);
}

/// It has no formula. A heap's letter says who wins, whoever starts.
Law law_of_outcomes(const std::string& heap, Period some, const CellOfHeap& letter, Budget& budget) {
  constexpr std::size_t kMostShown = 60;
  const Period period = least_period(letter, some, budget);
  const auto letters = [&](std::size_t first, std::size_t count) {
    std::string text;
    for (std::size_t i = 0; i < std::min(count, kMostShown); ++i)
      text += static_cast<char>(word(letter(first + i)));
    return count > kMostShown ? text + "..." : text;
  };
  const std::string cycle = letters(period.preperiod, period.length);
  return {.kind = "periodic",
          .subject = Quantity::outcome,
          .text = tr("The outcome repeats with period {}{}.", period.length,
                     period.preperiod == 0 ? "" : tr(" from {} = {} on", heap, period.preperiod)),
          .summary = period.preperiod == 0
                         ? tr("{} again and again", cycle)
                         : tr("{}, and then {} again and again", letters(0, period.preperiod), cycle),
          .has_equations = true,
          .facts = {{"preperiod", period.preperiod}, {"period", period.length}}};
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
  const Period of_winner = proof.losing_expression.empty() ? winner_period(winner, proof, budget)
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
          {proved_law(game, Quantity::winner, winner_period(winner, proof, budget), proof, winner, budget)}};
}

std::optional<Patterns> laws_of_window(const GamePointer& game, bool misere, Budget& budget) {
  if (steady_heap_of(*game, budget) == nullptr) return std::nullopt;
  const ProvedPeriod proof = game->steady->period(misere);
  const auto lead_of = [game, misere](Side side, const Integer& heap) {
    return Cell{Quantity::score, game->steady->lead(heap, side, misere)};
  };
  const bool is_partizan = game->traits().is_partizan;
  Patterns patterns{game, is_partizan ? Quantity::winner : Quantity::score, proof.checked_to};
  const auto add = [&](Quantity subject, Side side) {
    const CellOfHeap cell = [=](const Integer& heap) {
      return (subject == Quantity::score ? lead_of(side, heap) : Cell::of(lead_of(side, heap).winner())).code;
    };
    patterns.laws.push_back(
        proved_law(game, subject, least_period(cell, proof, budget), proof, cell, budget));
    patterns.laws.back().is_for_right = side == Side::right;
  };
  if (!is_partizan) add(Quantity::score, Side::left);
  add(Quantity::winner, Side::left);
  if (is_partizan) {
    add(Quantity::winner, Side::right);
    const auto letter = [&](const Integer& heap) {
      return int{outcome_of({lead_of(Side::left, heap).winner(), lead_of(Side::right, heap).winner()})
                     .value_or('D')};
    };
    patterns.laws.push_back(
        law_of_outcomes(game->notation->vocabulary.coordinates[0], proof, letter, budget));
    patterns.laws.back().evidence = patterns.laws[0].evidence;
  }
  for (Law& law : patterns.laws) law.evidence.window = window_in_words(*game->steady, misere);
  return patterns;
}

std::optional<Law> period_law(const GamePointer& game, Quantity subject, bool misere, Budget& budget) {
  const std::optional<ProvedPeriod> proof = seek_period(*game, misere);
  std::optional<Patterns> patterns =
      proof ? laws_of_period(game, misere, *proof, budget) : laws_of_window(game, misere, budget);
  if (!patterns) return std::nullopt;
  const auto law = std::ranges::find(patterns->laws, subject, &Law::subject);
  return law == patterns->laws.end() ? std::nullopt : std::optional(std::move(*law));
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

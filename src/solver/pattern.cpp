#include "solver/pattern.hpp"

#include "games/heaps/heap_quotient.hpp"
#include "laws/features/fit.hpp"
#include "laws/formula.hpp"
#include "solver/growing_table.hpp"
#include "solver/misere/quotient_law.hpp"
#include "solver/proofs/proved_patterns.hpp"
#include "solver/survey/scrutiny.hpp"
#include "solver/survey/survey.hpp"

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
               const std::function<Integer(const Integer&)>& cell, Budget& budget) {
  const std::string& name = game->notation->vocabulary.coordinates[0];
  const std::string& known = subject == Quantity::value ? proof.value_expression : proof.losing_expression;
  Law law = periodic_law(subject, name, period, cell, budget);
  if (!known.empty()) law.formula = law.expression = fmt::format(fmt::runtime(known), name);
  law.theorem = translated(proof.theorem);
  law.checked_to = proof.checked_to;
  law.losing_remainders = proof.losing_remainders;
  law.facts.insert(law.facts.end(), proof.constants.begin(), proof.constants.end());
  return law;
}

Patterns proved_patterns(const GamePointer& game, bool misere, const ProvedPeriod& proof, Budget& budget) {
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

/// Of one heap, from a quotient that is whole.
Patterns patterns_by_quotient(const GamePointer& game, Budget& budget) {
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

/// Computes a table until its period is proved, or a limit is met.
std::optional<ProvedPeriod> seek_proof(const Game& game, bool misere, double seconds) {
  if (game.notation->axes() != 1) return std::nullopt;
  if (misere) return game.winners ? game.winners->misere_period(seconds) : std::nullopt;
  if (game.sequence && has_period_theorem(game.sequence->rule())) return game.sequence->seek_period(seconds);
  return game.period ? std::optional(game.period()) : std::nullopt;
}

/// A theorem on the losing pairs stands in place of what was fitted to them.
void add_pair_theorem(Patterns& patterns, bool misere) {
  const Game& game = *patterns.game;
  const std::optional<PairTheorem> pairs = game.winners ? game.winners->losing_pairs(misere) : std::nullopt;
  if (!pairs) return;
  std::erase_if(patterns.laws, [](const Law& law) { return law.subject == Quantity::winner; });
  patterns.laws.insert(patterns.laws.begin(), pairs_law(game.notation->vocabulary.coordinates, *pairs));
}

/// A law must have seen each part of the rules at work for a while: from the first half of its range on.
/// Gives the reason to doubt that, if there is one.
std::string doubt_about_range(const Game& game, std::size_t checked_to, NumberSpan reach) {
  if (std::ranges::max(reach) <= checked_to) return "";
  std::string idle;
  const std::optional<std::string> limit =
      limit_met_by([&] { idle = game.idle_part(static_cast<std::int64_t>(checked_to / 2), reach); });
  if (limit) return tr("the check that every rule comes into play went {}", *limit);
  return idle.empty() ? "" : tr("{} hardly comes into play in a table up to {}, if at all", idle, checked_to);
}

void withhold_blind_laws(Patterns& patterns, const std::optional<LawUse>& use, Budget& budget) {
  const Game& game = *patterns.game;
  if (!game.idle_part || patterns.laws.empty()) return;
  const Budget::Overtime overtime(budget, Budget::Overtime::kToWrite);
  const Numbers reach = use ? use->reach : Numbers(game.notation->axes(), power(10, 18));
  std::map<std::size_t, std::string> doubts;
  std::erase_if(patterns.laws, [&](const Law& law) {
    const auto [entry, is_new] = doubts.try_emplace(law.checked_to);
    if (is_new) entry->second = doubt_about_range(game, law.checked_to, reach);
    if (!entry->second.empty()) patterns.idle_part = entry->second;
    return !entry->second.empty();
  });
}

/// Values may change again far beyond the table, as where the rules take roots.
void withhold_refuted_laws(Patterns& patterns, bool misere, const std::optional<LawUse>& use,
                           Budget& budget) {
  if (!patterns.game->program) return;
  const Budget::Overtime overtime(budget, Budget::Overtime::kToFinish);
  const Population population = populations_of(patterns.game, budget)[0];
  const Word reach = use ? std::ranges::max(use->reach).to_int64().value_or(INT64_MAX) : INT64_MAX / 8;
  for (Law& law : std::exchange(patterns.laws, {})) {
    const Scrutiny scrutiny = scrutinise(law, population, misere, reach, budget);
    law.beyond = scrutiny.in_words(population);
    if (!scrutiny.refuted_at) {
      patterns.laws.push_back(std::move(law));
    } else {
      patterns.idle_part =
          tr("it is at odds with the moves from {} = {}", fmt::join(population.variables.coordinates, ", "),
             fmt::join(*scrutiny.refuted_at, ", "));
    }
  }
}

/// Laws are fitted on a sample. Their periods are then held against the rest of a longer table.
Patterns fit_sequence(const GamePointer& game, const ValueTable& values, Budget& budget) {
  GrowingTable table(game, false, budget);
  const std::size_t side =
      std::min({values.size(), kLargestSample / 4, std::bit_floor(cells_in_reach(budget))});
  {
    const Budget::Overtime overtime(budget, Budget::Overtime::kToFinish);
    table.compute(side);
  }
  Patterns patterns = table.fit();
  patterns.checked_to = values.size() - 1;
  for (Law& law : patterns.laws) {
    if (!law.period) continue;
    const auto cell = [&](std::size_t heap) {
      return law.subject == Quantity::value ? values[heap] : winner_code({Quantity::value, values[heap]});
    };
    while (law.checked_to < patterns.checked_to &&
           cell(law.checked_to + 1) == cell(law.checked_to + 1 - law.period->length) + law.period->saltus)
      ++law.checked_to;
  }
  std::erase_if(patterns.laws,
                [&](const Law& law) { return law.period && law.checked_to < patterns.checked_to; });
  return patterns;
}

/// Those that are numbers, and change the rules.
std::vector<std::string> parameters_to_vary(const Game& game, bool even_if_set) {
  std::vector<std::string> names;
  for (const RuleParameter& parameter :
       game.program ? std::span(game.program->parameters) : std::span<const RuleParameter>()) {
    if (parameter.is_in_rules && parameter.node->type == Type::number && (even_if_set || !parameter.is_set))
      names.push_back(parameter.name);
  }
  return names;
}

/// For one state: those that it is in. Where numbers beside a list have their first values, the law is
/// simpler.
std::vector<Population> populations_for(const GamePointer& game, const std::optional<LawUse>& use,
                                        Budget& budget) {
  std::vector<Population> all = populations_of(game, budget);
  if (!use) return all;
  std::erase_if(all, [&](const Population& some) {
    if (some.where.empty()) return false;
    return !use->state || !std::ranges::all_of(*use->state, is_word) ||
           CompiledFormula(some.where, some.variables, budget).number_at(words_in(*use->state)) != 1;
  });
  if (all.size() > 1 && std::ranges::count(all[0].variables.kinds, FieldKind::number) > 0)
    std::swap(all[0], all[1]);
  return all;
}

/// The parameters' own values may lie outside those that a law was fitted across.
bool holds_for(const GamePointer& game, const Law& law, bool misere, Budget& budget) {
  const Population population = populations_of(game, budget)[0];
  Survey survey(population, law.subject, misere, budget);
  return !limit_met_by([&] { survey.grow(500'000); }) &&
         examples_missed(law.formula, population.terms(law.subject), survey.examples(), budget).empty();
}

Patterns fit_patterns(const GamePointer& game, bool misere, const std::optional<LawUse>& use,
                      Budget& budget) {
  const auto by_survey = [&] {
    return survey_patterns(populations_for(game, use, budget), misere, use, budget);
  };
  if (game->notation->has_lists() || game->notation->axes() > 2) return by_survey();
  // A law counts only on a table that is large, or that took a while to make.
  constexpr std::size_t kConvincing = 1 << 17;
  const std::uint64_t timeouts = budget.timeouts();
  GrowingTable table(game, misere, budget);
  // A line through a game may have only a few cells in reach.
  constexpr std::uint64_t kStepsToStart = 10'000'000;
  if (!game->cell_at) table.grow(0);
  if (game->cell_at &&
      !is_in_reach(kStepsToStart, budget, [&] { table.compute(table.axes() == 1 ? 16 : 8); }))
    return by_survey();
  for (;;) {
    bool can_grow = true;
    while (can_grow && table.cells().size() < kConvincing && table.took_less_than(0.2))
      can_grow = table.grow(kLargestSample);
    Patterns patterns = table.fit();
    const auto is_enough = [&] {
      return patterns.has_law(patterns.subject) || (use && patterns.has_law(use->enough));
    };
    if (!is_enough()) add_in_order(table.fit_features(patterns), patterns);
    withhold_blind_laws(patterns, use, budget);
    withhold_refuted_laws(patterns, misere, use, budget);
    add_pair_theorem(patterns, misere);
    if (!is_enough() && can_grow && table.grow(kLargestSample)) continue;
    patterns.is_out_of_time = budget.timeouts() > timeouts;
    return patterns;
  }
}

}  // namespace

std::string why_no_law(std::uint64_t timeouts, const Budget& budget) {
  return budget.timeouts() > timeouts ? tr("the time ran out before a law was found") : tr("no law fits");
}

void add_in_order(std::vector<Law> more, Patterns& patterns) {
  std::ranges::move(more, std::back_inserter(patterns.laws));
  std::ranges::stable_sort(patterns.laws, {}, [](const Law& law) {
    return std::pair(law.theorem.empty(), law.subject == Quantity::winner);
  });
}

Patterns find_patterns(const GamePointer& game, bool misere, Budget& budget,
                       const std::optional<LawUse>& use) {
  std::optional<Law> quotient =
      misere && !use ? quotient_law(game, 0.45 * budget.seconds_left(), budget) : std::nullopt;
  const std::vector<std::string> names = parameters_to_vary(*game, use.has_value());
  const auto laws_with_parameters = [&] {
    if (names.empty()) return std::vector<Law>();
    std::vector<Law> laws = laws_across(across_parameters(game, names, nullptr, budget), misere, use, budget);
    std::erase_if(laws, [&](const Law& law) { return !holds_for(game, law, misere, budget); });
    return laws;
  };
  // The search in a table may take all the time that it gets.
  std::vector<Law> general = use ? std::vector<Law>() : laws_with_parameters();
  Patterns patterns = find_own_patterns(game, misere, budget, use);
  if (use && patterns.laws.empty()) general = laws_with_parameters();
  std::erase_if(general, [&](const Law& law) {
    return std::ranges::count(patterns.laws, law.formula, &Law::formula) > 0;
  });
  add_in_order(std::move(general), patterns);
  if (quotient) patterns.laws.push_back(std::move(*quotient));
  return patterns;
}

Patterns find_own_patterns(const GamePointer& game, bool misere, Budget& budget,
                           const std::optional<LawUse>& use) {
  const double seconds =
      use ? std::min(1.5, budget.seconds_left() / 4) : (misere ? 0.5 : 0.85) * budget.seconds_left();
  if (const auto proof = seek_proof(*game, misere, seconds))
    return proved_patterns(game, misere, *proof, budget);
  if (misere && game->quotient && game->quotient->period()) return patterns_by_quotient(game, budget);
  if (!misere && game->sequence && has_period_theorem(game->sequence->rule())) {
    Patterns patterns = fit_sequence(game, game->sequence->table(), budget);
    withhold_blind_laws(patterns, use, budget);
    return patterns;
  }
  return prove_or_fit(
      game, misere, use.has_value(), [&] { return fit_patterns(game, misere, use, budget); }, budget);
}

std::optional<Law> proved_period_law(const GamePointer& game, Quantity subject, bool misere, double seconds,
                                     Budget& budget) {
  const std::optional<ProvedPeriod> proof = seek_proof(*game, misere, seconds);
  if (!proof) return std::nullopt;
  std::vector<Law> laws = proved_patterns(game, misere, *proof, budget).laws;
  const auto law = std::ranges::find(laws, subject, &Law::subject);
  return law == laws.end() ? std::nullopt : std::optional(std::move(*law));
}

std::optional<ProvedPeriod> quick_period(Table& table, Budget& budget) {
  if (table.axes() != 1 || table.quantity() == Quantity::winner || table.range().misere) return std::nullopt;
  const Budget::Overtime overtime(budget, Budget::Overtime::kToFinish);
  if (auto proof = seek_proof(table.game(), false, 0.1)) return proof;
  if (table.range().from != 0 || table.cell_count() > kLargestSample / 4) return std::nullopt;
  const auto cells = table.codes();
  if (std::ranges::count(cells, Cell::kGap) > 0) return std::nullopt;
  std::vector<Law> laws = fit_laws({table.quantity(), {"n"}, cells.size(), cells, budget});
  const std::optional<Period> period = laws.empty() ? std::nullopt : laws[0].period;
  return period ? std::optional(ProvedPeriod{*period, ""}) : std::nullopt;
}

}  // namespace nimber

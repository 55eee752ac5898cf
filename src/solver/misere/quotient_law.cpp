#include "solver/misere/quotient_law.hpp"

#include "games/heaps/heap_quotient.hpp"
#include "model/field_notation.hpp"
#include "solver/misere/piece_quotient.hpp"
#include "values/misere/presentation.hpp"

namespace nimber {
namespace {

Law law_of(const Monoid& monoid, std::string_view scope, absl::FunctionRef<std::string(GameId)> game_text,
           Budget& budget) {
  const Presentation names(monoid);
  QuotientFacts facts{.relations = names.relations(budget), .losing = names.losing_names()};
  for (const GameId game : names.generators())
    facts.generators.emplace_back(names.name(monoid.images[game]), game_text(game));
  return {.kind = "quotient",
          .text = tr("The misere quotient of {} has {}, of which {}.", scope,
                     counted(monoid.order(), "{} element", "{} elements"),
                     counted(monoid.losing_count(), "{} loses", "{} lose")),
          .formula = tr("the product of the parts is one of {}", fmt::join(facts.losing, ", ")),
          .facts = {{"order", monoid.order()}, {"losing_elements", monoid.losing_count()}},
          .subject = Quantity::winner,
          .theorem = translated("induction over all sums"),
          .quotient = std::move(facts)};
}

Law law_of_heaps(const Game& game, double seconds, Budget& budget) {
  // Without a theorem for a period, more heaps would only make the list longer.
  constexpr std::size_t kHeapsWithoutPeriod = 100;
  constexpr std::size_t kMostHeaps = 20'000;
  HeapQuotient& heaps = *game.quotient;
  const std::optional<std::string> limit = limit_met_by([&] {
    const Budget::Deadline deadline(budget, seconds);
    heaps.reach(heaps.may_have_period() ? kMostHeaps : kHeapsWithoutPeriod);
  });
  const Monoid& monoid = heaps.quotient().monoid();
  const std::optional<ProvedPeriod>& period = heaps.period();
  const std::size_t last = std::max<std::size_t>(monoid.images.size(), 1) - 1;
  Law law = law_of(
      monoid, period ? tr("all heaps") : tr("the heaps up to {}", last),
      [](GameId heap) { return fmt::format(fmt::runtime(translated_in("of that size", "heap {}")), heap); },
      budget);
  law.checked_to = last;
  law.quotient->growth = heaps.quotient().growth();
  const Presentation names(monoid);
  for (std::size_t heap = 0; heap < (period ? period->preperiod + period->length : monoid.images.size());
       ++heap)
    law.quotient->heaps.push_back(names.name(monoid.images[heap]));
  if (period) {
    law.text +=
        tr(" From heap {} on, the elements repeat with period {}.", period->preperiod, period->length);
    law.facts.insert(law.facts.end(), {{"preperiod", period->preperiod}, {"period", period->length}});
    law.theorem = translated(period->theorem);
  } else {
    law.text += limit ? tr(" Heap {} is {}.", monoid.images.size(), *limit) : tr(" No period is proved.");
    law.where = fmt::format("{} <= {}", game.notation->vocabulary.coordinates[0], last);
  }
  return law;
}

std::optional<Law> law_from_start(const GamePointer& game, double seconds, Budget& budget) {
  constexpr std::uint64_t kMostSteps = 20'000'000;
  const StateList& start = *game->program->start;
  PieceQuotient pieces(budget);
  std::optional<Law> law;
  const auto find = [&] {
    for (std::size_t i = 0; i < start.size(); ++i) pieces.add(game, start[i]);
    law = law_of(
        pieces.monoid(), tr("all that play can reach from the start"),
        [&](GameId id) {
          return write_fields(pieces.state(id), game->notation->vocabulary.kinds, Detail::brief);
        },
        budget);
  };
  try {
    const Budget::Deadline deadline(budget, seconds);
    limit_met_by([&] { budget.finishes_within(kMostSteps, find); });
  } catch (const CycleError&) {  // NOLINT(bugprone-empty-catch): such play has no quotient
  }
  return law;
}

}  // namespace

std::optional<Law> quotient_law(const GamePointer& game, double seconds, Budget& budget) {
  if (game->quotient) return law_of_heaps(*game, seconds, budget);
  const bool has_sums = game->traits().quantity == Quantity::value && !game->traits().is_partizan;
  return has_sums && game->program && game->program->start ? law_from_start(game, seconds, budget)
                                                           : std::nullopt;
}

}  // namespace nimber

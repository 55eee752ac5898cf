#include "solver/laws/quotient_law.hpp"

#include "games/heaps/heap_quotient.hpp"
#include "methods/misere/piece_quotient.hpp"
#include "model/field_notation.hpp"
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
          .subject = Quantity::winner,
          .text = tr("The misere quotient of {} has {}, of which {}.", scope,
                     counted(monoid.order(), "{} element", "{} elements"),
                     counted(monoid.losing_count(), "{} loses", "{} lose")),
          .summary = tr("the product of the parts is one of {}", fmt::join(facts.losing, ", ")),
          .facts = {{"order", monoid.order()}, {"losing_elements", monoid.losing_count()}},
          .quotient = std::move(facts),
          .evidence = {translated("induction over all sums")}};
}

Law law_of_heaps(const Game& game, bool is_whole, const std::optional<std::string>& limit, Budget& budget) {
  HeapQuotient& heaps = *game.quotient;
  const Monoid& monoid = heaps.quotient().monoid();
  const std::optional<ProvedPeriod>& period = heaps.period();
  const std::size_t last = std::max<std::size_t>(monoid.images.size(), 1) - 1;
  Law law = law_of(
      monoid, period ? tr("all heaps") : tr("the heaps up to {}", last),
      [](GameId heap) { return fmt::format(fmt::runtime(translated_in("of that size", "heap {}")), heap); },
      budget);
  law.evidence.checked_to = last;
  law.quotient->growth = heaps.quotient().growth();
  const Presentation names(monoid);
  for (std::size_t heap = 0; heap < (period ? period->preperiod + period->length : monoid.images.size());
       ++heap)
    law.quotient->heaps.push_back(names.name(monoid.images[heap]));
  if (period) {
    law.text +=
        tr(" From heap {} on, the elements repeat with period {}.", period->preperiod, period->length);
    law.facts.insert(law.facts.end(), {{"preperiod", period->preperiod}, {"period", period->length}});
    law.evidence.theorem = translated(period->theorem);
  } else {
    law.text += limit ? tr(" Heap {} is {}.", monoid.images.size(), *limit)
                : is_whole
                    ? tr(" No period is proved.")
                    : tr(" Heap {} would take a longer {}.", monoid.images.size(), control("--time-limit"));
    law.where = Formula::of("{} <= {}", Formula::name(game.notation->vocabulary.coordinates[0]), last);
  }
  return law;
}

}  // namespace

bool QuotientSearch::applies_to(const Game& game) {
  const bool has_sums = game.traits().quantity == Quantity::value && !game.traits().is_partizan;
  return game.quotient || (has_sums && game.program && game.program->start);
}

void QuotientSearch::advance() try {
  // Without a theorem for a period, more heaps would only make the list longer.
  constexpr std::size_t kHeapsWithoutPeriod = 100;
  constexpr std::size_t kMostHeaps = 20'000;
  if (game_->quotient) {
    game_->quotient->reach(game_->quotient->may_have_period() ? kMostHeaps : kHeapsWithoutPeriod);
  } else {
    const StateList& start = *game_->program->start;
    for (std::size_t i = 0; i < start.size(); ++i) pieces_.add(game_, start[i]);
  }
  is_whole_ = true;
} catch (const CycleError&) {  // NOLINT(bugprone-empty-catch): such play has no quotient
}

std::optional<Law> QuotientSearch::law(const std::optional<std::string>& limit) {
  const Budget::Overtime overtime(budget_, Budget::Overtime::kToWrite);
  if (game_->quotient) return law_of_heaps(*game_, is_whole_, limit, budget_);
  if (!is_whole_) return std::nullopt;
  const auto text_of = [&](GameId id) {
    return write_fields(pieces_.state(id), game_->notation->vocabulary.kinds, Detail::brief);
  };
  return law_of(pieces_.monoid(), tr("all that play can reach from the start"), text_of, budget_);
}

}  // namespace nimber

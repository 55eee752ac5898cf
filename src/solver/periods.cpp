#include "solver/periods.hpp"

namespace nimber {

bool may_have_period(const Game& game, bool misere) {
  if (game.notation->axes() != 1) return false;
  return misere ? game.winners != nullptr
                : game.period || (game.sequence && has_period_theorem(game.sequence->rule()));
}

std::optional<ProvedPeriod> seek_period(const Game& game, bool misere, std::size_t last) {
  if (!may_have_period(game, misere)) return std::nullopt;
  return misere        ? game.winners->misere_period(last)
         : game.period ? game.period()
                       : game.sequence->seek_period(last);
}

std::optional<ProvedPeriod> look_for_period(const Game& game, bool misere, std::size_t last, Steps steps,
                                            Budget& budget) {
  std::optional<ProvedPeriod> period;
  limit_met_by([&] { budget.finishes_within(steps, [&] { period = seek_period(game, misere, last); }); });
  return period;
}

}  // namespace nimber

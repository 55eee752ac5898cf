#include "solver/samples.hpp"

#include "model/random_fields.hpp"
#include "planner/tuning.hpp"

namespace nimber {

std::optional<Position> sample_position(const GamePointer& game, Budget& budget) {
  constexpr int kTries = 200;
  constexpr std::size_t kEnoughMoves = 4;
  const Vocabulary& names = game->notation->vocabulary;
  Dice dice(1);
  std::optional<Position> best;
  std::size_t most_moves = 0;
  for (int i = 0; i < kTries && most_moves < kEnoughMoves; ++i) {
    const Words words = random_state(
        names, {.length = 4, .item = names.coordinates.size() == 1 && !game->notation->has_lists() ? 20 : 6},
        dice);
    const State state(words.begin(), words.end());
    std::size_t count = 0;
    try {
      if (!game->rules->exists(state)) continue;
      for ([[maybe_unused]] const Move& move : game->rules->moves(state, Side::left)) {
        if (++count == kEnoughMoves) break;
      }
    } catch (const RuleError&) {
      // The rules were not written for this position.
      continue;
    }
    budget.spend(count);
    if (!best || count > most_moves) best = Position::of_one(game, state);
    most_moves = std::max(most_moves, count);
  }
  return best;
}

void try_growing_tables(const Domain& domain, TableRange range, Budget& budget,
                        absl::FunctionRef<void(Table&)> use) {
  std::int64_t end = range.to;
  const auto make = [&] {
    Table table(domain, range, budget);
    use(table);
  };
  range.to = range.from;
  make();
  std::int64_t made = range.to;
  while (made < end) {
    range.to = std::min(end, made + 1 + made / 4);
    try {
      bool is_made = false;
      limit_met_by([&] { is_made = budget.finishes_within(tuning::kSampleTable, make); });
      if (!is_made) return;
      made = range.to;
    } catch (const RuleError&) {
      // The rules end before this, as a list of theirs may.
      end = range.to - 1;
    }
  }
}

}  // namespace nimber

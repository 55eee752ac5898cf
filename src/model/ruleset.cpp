#include "model/ruleset.hpp"

namespace nimber {
namespace {

template <typename Field>
std::optional<Move> first_move_with(Generator<Move> moves, Field Move::* field, const Field& wanted,
                                    Budget& budget) {
  for (Move& move : moves) {
    budget.spend(1 + move.after.size() * (move.after.empty() ? 0 : move.after[0].size()));
    if (move.*field == wanted) return std::move(move);
  }
  return std::nullopt;
}

}  // namespace

std::int64_t Ruleset::estimate_moves(StateView state, Side side, Budget& budget) const {
  std::int64_t count = 0;
  for (Generator<Move> all = moves(state, side); all.next() != nullptr; ++count) budget.spend(state.size());
  return count;
}

std::optional<Move> Ruleset::move_called(StateView state, Side side, const Label& label,
                                         Budget& budget) const {
  return first_move_with(moves(state, side), &Move::label, label, budget);
}

std::optional<Move> Ruleset::move_to(StateView state, Side side, const States& after, Budget& budget) const {
  return first_move_with(moves(state, side), &Move::after, after, budget);
}

}  // namespace nimber

#include "play/match.hpp"

#include "solver/solve.hpp"

namespace nimber {

PlacedMoves first_moves(const Position& position, std::size_t most, Budget& budget) {
  MoveTally moves(most, budget);
  position.each_state([&](Place place, const Game& /*game*/, StateView /*state*/) {
    moves.set_place(place);
    for (Move& move : position.moves(place)) {
      if (!moves.wants_more()) break;
      moves.list(std::move(move));
    }
  });
  return std::move(moves.listed());
}

Advice advise(const Position& position, bool misere, Budget& budget) {
  Advice advice{solve(position, {.misere = misere, .max_moves = 1}, budget), std::nullopt};
  const Verdict& verdict = advice.verdict;
  PlacedMoves moves = verdict.winning.listed();
  if (moves.empty() && verdict.drawing) moves = verdict.drawing->listed();
  if (verdict.score) {
    // A move that only stays ahead from here could lose what was scored before.
    moves = first_moves(position, kAllMoves, budget);
    std::erase_if(moves, [&](const PlacedMove& move) {
      const Verdict reply = solve(position.after(move), {.ask = Ask::value}, budget);
      return Integer(move.move.gain) - reply.score.value_or(0) != verdict.score.value_or(0);
    });
  }
  // In a lost position, the smallest move leaves the other player the most chances to go wrong.
  if (moves.empty()) moves = first_moves(position, 1, budget);
  if (!moves.empty()) advice.move = std::move(moves[0]);
  return advice;
}

}  // namespace nimber

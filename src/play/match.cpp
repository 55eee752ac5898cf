#include "play/match.hpp"

#include <absl/strings/str_split.h>

#include "solver/solve.hpp"

namespace nimber {

Match replay(Position start, std::string_view moves, Budget& budget) {
  Match match{{std::move(start)}};
  Reservation memory(budget);
  for (const absl::string_view line : absl::StrSplit(std::string(moves), '\n', absl::SkipWhitespace())) {
    match.moves.push_back(read_move(match.now(), trim({line.data(), line.size()}), budget));
    match.positions.push_back(match.now().after(match.moves.back()));
    for (const Part& part : match.now().parts) memory.add(part.states.numbers().size_bytes());
  }
  return match;
}

Advice advise(const Position& position, bool misere, Budget& budget) {
  Advice advice{solve(position, {.misere = misere, .max_moves = 1, .is_in_play = true}, budget),
                std::nullopt};
  const Verdict& verdict = advice.verdict;
  // With scores, a move that only stays ahead from here could lose what was scored before.
  PlacedMoves moves = verdict.best    ? PlacedMoves{*verdict.best}
                      : verdict.score ? PlacedMoves()
                                      : verdict.winning.listed();
  if (moves.empty() && verdict.drawing && !verdict.score) moves = verdict.drawing->listed();
  if (moves.empty() && !verdict.cut_by().empty())
    throw LimitError(tr("the best move is out of reach: {}", verdict.cut_by()));
  // In a lost position, the smallest move leaves the other player the most chances to go wrong.
  if (moves.empty()) moves = first_moves(position, 1, budget);
  if (!moves.empty()) advice.move = std::move(moves[0]);
  return advice;
}

}  // namespace nimber

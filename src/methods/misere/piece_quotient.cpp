#include "methods/misere/piece_quotient.hpp"

namespace nimber {

GameSum PieceQuotient::add(const GamePointer& game, StateView state) {
  games_.insert(game);
  finish_pending();
  PieceList parts;
  pieces_.add(*game->rules, States{copy_of(state)}, parts);
  const auto is_known = [&](PieceId id) { return id < std::ssize(games_of_pieces_) && games_of_pieces_[id]; };
  const auto finish = [&](PieceId id, std::span<const FollowerWalk::Option> options) {
    std::vector<GameSum> sums;
    for (const auto& option : options) sums.push_back(sum_of(option.parts));
    games_of_pieces_.resize(pieces_.size());
    pieces_of_games_.push_back(id);
    games_of_pieces_[id] = static_cast<GameId>(quotient_.games());
    pending_ = std::move(sums);
    finish_pending();
  };
  for (const PieceId piece : parts) walk_.run(piece, pieces_, is_known, finish);
  return sum_of(parts);
}

void PieceQuotient::finish_pending() {
  if (pending_) quotient_.add(*pending_);
  pending_.reset();
}

GameSum PieceQuotient::sum_of(PieceView parts) const {
  GameSum sum;
  for (const PieceId piece : parts) sum.push_back(*games_of_pieces_[piece]);
  return sum;
}

}  // namespace nimber

// The misere quotient of all that play can reach from some states, of any impartial games.
#pragma once

#include <set>

#include "games/game.hpp"
#include "search/follower_walk.hpp"
#include "values/misere/quotient.hpp"

namespace nimber {

class PieceQuotient {
 public:
  explicit PieceQuotient(Budget& budget)
      : pieces_(budget),
        walk_(budget),
        quotient_(budget),
        games_of_pieces_(&budget),
        pieces_of_games_(&budget) {}

  /// Adds the state, and gives it as a sum. Elements are numbered anew whenever something is added.
  GameSum add(const GamePointer& game, StateView state);

  [[nodiscard]] const Monoid& monoid() const { return quotient_.monoid(); }
  [[nodiscard]] StateView state(GameId game) const { return pieces_[pieces_of_games_[game]].second; }

 private:
  [[nodiscard]] GameSum sum_of(PieceView parts) const;
  void finish_pending();

  std::set<GamePointer> games_;
  Pieces pieces_;
  FollowerWalk walk_;
  Quotient quotient_;
  std::pmr::vector<std::optional<GameId>> games_of_pieces_;
  std::pmr::vector<PieceId> pieces_of_games_;
  /// The options of the last piece, if the quotient was interrupted while adding it.
  std::optional<std::vector<GameSum>> pending_;
};

}  // namespace nimber

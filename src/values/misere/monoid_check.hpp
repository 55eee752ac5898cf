// Whether a monoid gives the right winner of every sum. By induction it does if no move leads from a losing
// element to another, and every other sum but the empty one has a move to a losing element.
//
// The first is a look at each game beside each element. For the second, a sum without a winning move is built
// from its last game down. All that matters of the games chosen so far is their element, and that of the rest
// to come. So pairs of elements are searched, and each only once for each game.
#pragma once

#include "values/misere/monoid.hpp"

namespace nimber {

class MonoidCheck {
 public:
  /// The monoid must be right for all of its games but the last.
  MonoidCheck(Monoid own, const GameOptions& options, Budget& budget);

  /// The least sum whose winner the monoid gets wrong.
  std::optional<GameSum> least_failure();

  /// Maps the next game to an existing element, if one keeps the monoid correct. The monoid must be correct.
  bool add_as_known_element();

  Monoid monoid;

 private:
  using ElementSet = std::pmr::vector<std::uint64_t>;
  using Elements = std::pmr::vector<Element>;

  /// A game that no earlier one can replace in a sum without a winning move.
  struct Level {
    GameId game;
    Element image;
    std::size_t order;
    /// The elements beside which none of the game's moves wins.
    ElementSet harmless;
    /// Linked lists, one for each element e, of the factors f with image * f = e.
    Elements first_factor;
    Elements next_factor;
  };

  ElementSet harmless_beside(GameId game);
  /// The least element beside which the game loses and yet has a move that wins.
  [[nodiscard]] std::optional<Element> least_false_loss(Element image, const ElementSet& harmless) const;
  [[nodiscard]] bool is_replaceable(Element image, const ElementSet& harmless) const;
  void add_level(GameId game, Element image, Element order, ElementSet harmless);
  std::optional<GameSum> least_false_win();
  bool complete(std::size_t level, Element chosen, Elements rests, GameSum& sum);

  const GameOptions& options_;
  Budget& budget_;
  std::pmr::vector<Level> levels_;
  std::optional<GameSum> false_loss_;
  /// By level: the pairs that have been searched.
  std::pmr::vector<std::pmr::vector<bool>> seen_;
};

}  // namespace nimber

// A misere quotient as a law of its game: of all heaps, or of what play can reach from a rule file's start.
#pragma once

#include "laws/law.hpp"
#include "methods/misere/piece_quotient.hpp"

namespace nimber {

class QuotientSearch {
 public:
  static bool applies_to(const Game& game);

  QuotientSearch(GamePointer game, Budget& budget)
      : game_(std::move(game)), budget_(budget), pieces_(budget) {}

  /// Goes on from where its steps ran out.
  void advance();
  /// That of a heap game is as far as it got, which `limit` may have ended.
  std::optional<Law> law(const std::optional<std::string>& limit);

 private:
  GamePointer game_;
  Budget& budget_;
  PieceQuotient pieces_;
  bool is_whole_ = false;
};

}  // namespace nimber

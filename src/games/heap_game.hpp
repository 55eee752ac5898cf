// Subtraction games and take-and-break games: any game that a HeapRule describes.
#pragma once

#include "games/games.hpp"
#include "heaps/heap_sequence.hpp"

namespace nimber {

/// The rules alone; the classes built on it bring a table or a formula.
class HeapRuleGame : public Game {
 public:
  HeapRuleGame(std::string name, HeapRule rule, Budget& budget)
      : Game(budget), name_(std::move(name)), rule_(std::move(rule)) {}

  [[nodiscard]] std::string name(Detail detail) const override;
  [[nodiscard]] Generator<Move> moves(NumberSpan heap) const override { return rule_.moves(heap[0]); }
  [[nodiscard]] bool allows(NumberSpan heap, const Move& move) const override;

 protected:
  void explain_each_value(NumberSpan heaps, Explanation& out);

 private:
  std::string name_;
  HeapRule rule_;
};

}  // namespace nimber

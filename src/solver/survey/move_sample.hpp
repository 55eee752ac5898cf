// The moves of a position, or a spread of them if there are too many to list.
#pragma once

#include "core/dice.hpp"
#include "language/run/interpreter.hpp"
#include "positions/position.hpp"

namespace nimber {

class MoveSample final : MoveSink {
 public:
  MoveSample(Dice& dice, Budget& budget) : dice_(dice), budget_(budget) {}

  /// Takes about `most` moves of the first state, and says whether those are all. They have no labels.
  bool take(const Position& position, std::size_t most);

  std::vector<Move> moves;

 private:
  bool move(WordRow state, Word gain) override { return add({state.data(), state.size(), 1}, gain); }
  bool split(const WordStates& states) override { return add(states, 0); }
  bool run(const MoveRun& run) override;
  bool add(const WordStates& states, Word gain);

  Dice& dice_;
  Budget& budget_;
  std::optional<Interpreter> interpreter_;
  std::size_t most_ = 0;
  bool is_whole_ = true;
};

}  // namespace nimber

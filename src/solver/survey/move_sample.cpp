#include "solver/survey/move_sample.hpp"

#include <bit>

namespace nimber {

bool MoveSample::take(const Position& position, std::size_t most) {
  moves.clear();
  most_ = most;
  is_whole_ = true;
  const ProgramPointer& program = position.game({}).program;
  if (program) {
    if (!interpreter_ || &interpreter_->program() != program.get()) interpreter_.emplace(program, budget_);
    interpreter_->list_moves(words_in(position.state({})), *this);
    return is_whole_;
  }
  for (Move& move : position.moves({})) {
    budget_.spend(4);
    if (moves.size() == most) return false;
    moves.push_back(std::move(move));
  }
  return true;
}

bool MoveSample::add(const WordStates& states, Word gain) {
  Move& move = moves.emplace_back();
  move.gain = gain;
  for (std::size_t i = 0; i < states.size(); ++i) {
    budget_.spend(4 + states[i].size());
    move.after.emplace_back(states[i].begin(), states[i].end());
  }
  is_whole_ = is_whole_ && moves.size() < most_;
  return moves.size() < most_;
}

/// Of a long run it takes both ends, and moves at all orders of distance from them.
bool MoveSample::run(const MoveRun& run) {
  constexpr int kFromRun = 48;
  if (run.count < most_ - moves.size()) return MoveSink::run(run);
  is_whole_ = false;
  std::array<Word, MoveRun::kMostWords> words{};
  for (int i = 0; i < kFromRun; ++i) {
    const auto bits = static_cast<Word>(std::bit_width(run.count) - 1);
    const std::uint64_t distance =
        i < 2 ? 0 : dice_.between(0, (Word{1} << dice_.between(0, std::min<Word>(bits, 62))) - 1);
    for (std::size_t k = 0; k < run.first.length * run.first.count; ++k)
      words[k] = run.word_after(i % 2 == 0 ? distance : run.count - 1 - distance, k);
    if (!add({words.data(), run.first.length, run.first.count}, run.gain)) return false;
  }
  return true;
}

}  // namespace nimber

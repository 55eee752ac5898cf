// Notices when a search keeps walking along the rows of an array in small steps. Sweeping such a row from
// its other end is quicker, since no state then has to wait. Portable.
#pragma once

#include "search/array_store.hpp"

namespace nimber {

class RowWalks {
 public:
  static constexpr StateId kLongestStep = 64;

  /// For a small step, with `rest` more states ahead in the row. Says how many of them to sweep.
  StateId length_to_sweep(StateId from, StateId to, StateId rest) {
    constexpr StateId kShortWalk = 16;
    constexpr StateId kLongWalk = 1024;
    if (from != walked_to_) {
      start_ = from;
      steps_ = 0;
      has_swept_rest_ = false;
    }
    walked_to_ = to;
    const StateId walked = to > start_ ? to - start_ : start_ - to;
    if (++steps_ >= kShortWalk && walked > longest_) longest_ = walked;
    // A new walk may go as far as the others did.
    if (steps_ == 1 && longest_ >= kShortWalk) {
      const StateId expected = troubles_ == 0 ? longest_ + longest_ / 32 + 2 : longest_ - 1;
      return expected < rest ? expected : rest;
    }
    // A long walk may go to the end of the row. If it does not, the waste is in proportion to the walk.
    if (steps_ < kLongWalk || has_swept_rest_ || rest / 256 > walked) return 0;
    has_swept_rest_ = true;
    return rest;
  }

  void shorten_sweeps() { longest_ /= 2; }

  /// A sweep has met an error in the rules, where play may never come. After one such error, sweeps keep to
  /// the length of the walks, and after two there are no more sweeps.
  void note_sweep_error() { ++troubles_; }
  void allow_sweeps() { troubles_ = 0; }
  [[nodiscard]] bool may_sweep() const { return troubles_ < 2; }

 private:
  StateId start_ = 0;
  StateId walked_to_ = 0;
  StateId steps_ = 0;
  StateId longest_ = 0;
  bool has_swept_rest_ = false;
  int troubles_ = 2;
};

}  // namespace nimber

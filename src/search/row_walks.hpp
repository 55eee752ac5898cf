// Notices when a search keeps walking down the rows of an array, a state at a time. Going up such a row is
// quicker, since no state then has to wait.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "search/state_index.hpp"

namespace nimber {

class RowWalks {
 public:
  /// For a step from the state above `id` down to it. If that begins a walk, this says how far it may go.
  StateId expected_length(StateId id) {
    constexpr StateId kShortest = 16;
    walk_ = std::exchange(walked_to_, id) == id + 1 ? walk_ + 1 : 1;
    longest_ = std::max(longest_, walk_);
    return walk_ == 1 && longest_ >= kShortest ? longest_ + longest_ / 32 + 2 : 0;
  }

  void expect_less() { longest_ /= 2; }

 private:
  StateId walked_to_ = 0;
  StateId walk_ = 0;
  StateId longest_ = 0;
};

}  // namespace nimber

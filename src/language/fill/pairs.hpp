// The vector loops over splits in two, for values below 32.
#pragma once

#include "language/fill/tallies.hpp"

namespace nimber::fill {

struct PairKernels {
  /// For the best vector instructions of this processor.
  static const PairKernels& best();

  /// The tally of one cell's splits. Its parts lie so far apart.
  SmallValues::Tally (*along)(const std::uint8_t* a, Word a_step, const std::uint8_t* b, Word b_step,
                              std::size_t count);
  /// The same for neighbouring cells, whose parts are neighbours too. It adds to their tallies.
  void (*across)(const std::uint8_t* a, Word a_step, const std::uint8_t* b, Word b_step, std::size_t count,
                 SmallValues::Tally* tallies, std::size_t cells);
};

}  // namespace nimber::fill

// For a question that one method may answer at once and another never, with no way to tell which.
#pragma once

#include "core/budget.hpp"

namespace nimber {

struct Contender {
  /// It is stopped and begun again, so it should keep what it finds.
  absl::FunctionRef<void()> work;
  /// Of the steps.
  unsigned share = 1;
};

/// Gives each more and more steps, and returns the number of the first that finishes. One that meets a limit
/// drops out, and the limit of the last to do so is thrown.
std::size_t take_turns(std::initializer_list<Contender> contenders, Budget& budget);

}  // namespace nimber

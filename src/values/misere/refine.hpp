// The next guess at a quotient. A larger monoid also counts how often some games are in a sum, up to a
// period. Each of its elements is given the winner of its least sum, and those that no sum tells apart are
// then merged.
#pragma once

#include "values/misere/monoid.hpp"

namespace nimber {

/// It counts as few games of the sum as it takes to give that the right winner, if that is known. It is right
/// about all smaller sums if `monoid` is.
Monoid refined(const Monoid& monoid, const GameSum& sum, std::optional<bool> is_losing,
               const GameOptions& options, Budget& budget);

}  // namespace nimber

// Features that are made for one game. If a list or a string is a sum of games in disguise, then positions
// with just one part show the value of a part, and the xor of that over the parts is the law.
#pragma once

#include "core/budget.hpp"
#include "solver/survey/population.hpp"

namespace nimber {

/// In the rule language. Any of them may be of no use.
std::vector<std::string> probed_features(const Population& population, std::uint64_t steps, Budget& budget);

}  // namespace nimber

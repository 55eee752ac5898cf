// Who wins a position, and with which moves. This picks the method.
#pragma once

#include <string>

#include "solver/position.hpp"

namespace nimber {

Verdict solve(const Position& position, const Question& question, Budget& budget);

/// The reasons for a verdict, with the position's own numbers.
std::string explain(const Position& position, const Question& question, const Verdict& verdict,
                    Budget& budget);

}  // namespace nimber

// Who wins a position, with which moves, and why.
#pragma once

#include <string>

#include "positions/position.hpp"

namespace nimber {

Verdict solve(const Position& position, const Question& question, Budget& budget);

/// Its value or score, if that is asked for and it has one, and else its winner.
Cell cell_of(const Position& position, const Question& question, Budget& budget);

/// The reasons for a verdict, with the position's own numbers.
std::string explain(const Position& position, const Question& question, const Verdict& verdict,
                    Budget& budget);

/// All that a report needs.
struct Answer {
  Position position;
  Verdict verdict;
  std::optional<std::string> explanation{};
};

}  // namespace nimber

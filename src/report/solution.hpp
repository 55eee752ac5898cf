// The verdict on a position, for people and for programs.
#pragma once

#include "core/output.hpp"
#include "solver/solve.hpp"

namespace nimber {

// Each gives a note if a limit has cut a list of moves short, then or before. JSON has that note in it too.
std::optional<std::string> write_answer(const Answer& answer, Output& out, Budget& budget);
std::optional<std::string> write_answer_json(const Answer& answer, Output& out, Budget& budget);

// The first lines of that text.
std::string headline(const Position& position, const Verdict& verdict);
std::string partizan_lines(const PartizanValue& value);

}  // namespace nimber

// The ways to solve a sum, between which `solve` chooses.
#pragma once

#include "search/retrograde.hpp"
#include "search/sum_rules.hpp"
#include "solver/position.hpp"

namespace nimber {

/// Normal play without cycles: the xor of the components' Grundy values.
Verdict solve_by_values(const Position& position, const Question& question, Budget& budget);

/// Normal play with cycles: generalised Grundy values.
Verdict solve_by_loopy_values(const Position& position, const Question& question, Budget& budget);

/// Any play without cycles: a search over the whole sum.
Verdict solve_by_search(const Position& position, const Question& question, Budget& budget);

/// Any play at all: retrograde analysis of the whole sum. Empty if that takes more than `steps` steps.
std::optional<Verdict> solve_by_retrograde(const Position& position, const Question& question,
                                           std::uint64_t steps, Budget& budget);

}  // namespace nimber

// The ways to solve a position, as games/verdict.hpp names them. Each fills in an empty Verdict.
#pragma once

#include "solver/position.hpp"

namespace nimber {

void solve_by_theory(const Position& position, const Question& question, Verdict& verdict);
void solve_by_values(const Position& position, const Question& question, Verdict& verdict, Budget& budget);
void solve_by_lone_search(const Position& position, const Question& question, Goal goal, Verdict& verdict,
                          Budget& budget);
void solve_by_sum_search(const Position& position, const Question& question, Verdict& verdict,
                         Budget& budget);
void solve_by_loopy_values(const Position& position, const Question& question, Verdict& verdict,
                           Budget& budget);
void solve_by_retrograde(const Position& position, const Question& question, Verdict& verdict,
                         Budget& budget);

/// In a lone search: the mover's lead after the move, or 1 if it wins and 0 if not.
std::int64_t worth_of(const Move& move, Searcher& search, Goal goal);

}  // namespace nimber

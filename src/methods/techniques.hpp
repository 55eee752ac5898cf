// The ways to solve a position, as games/verdict.hpp names them. Each fills in an empty Verdict.
#pragma once

#include "positions/position.hpp"
#include "search/retrograde.hpp"

namespace nimber {

void solve_by_theory(const Position& position, const Question& question, Verdict& verdict, Budget& budget);
void solve_by_values(const Position& position, const Question& question, Verdict& verdict, Budget& budget);
void solve_by_lone_search(const Position& position, const Question& question, Goal goal, Verdict& verdict,
                          Budget& budget);
void solve_by_sum_search(const Position& position, const Question& question, Verdict& verdict,
                         Budget& budget);
void solve_by_loopy_values(const Position& position, const Question& question, Verdict& verdict,
                           Budget& budget);
void solve_by_retrograde(const Position& position, const Question& question, Verdict& verdict,
                         Budget& budget);

/// Adds the length of best play to a verdict that lacks it, and lists the fastest win first.
/// If that is out of reach, it adds a note.
void add_length(const Position& position, const Question& question, Verdict& verdict, Budget& budget);

/// For one state, from the outcomes of its graph: sets the length, and lists the fastest win first.
void add_lone_length(const Position& position, absl::FunctionRef<Outcome(StateView)> outcome,
                     Verdict& verdict);

/// How good a move is in a lone search: the mover's lead after it, or else 1 if it wins and 0 if not. If the
/// goal counts moves, a better move has a higher worth.
std::int64_t worth_of(const Move& move, Searcher& search, Goal goal);

/// Lists the best, the winning and the drawing moves of a lone state, by such a worth.
void add_moves_by_worth(const Position& position, absl::FunctionRef<Word(const Move&)> worth_of,
                        Verdict& verdict);

}  // namespace nimber

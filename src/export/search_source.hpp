// The rules of a game in C++, and a memoised search over them.
#pragma once

#include "export/function_writer.hpp"
#include "judge/user/user_problem.hpp"

namespace nimber::cpp {

/// The functions that a search defines. All are of a `State`, which is a `Position`, or a `Sum` of them.
struct SearchPlan {
  explicit SearchPlan(UserProblem& problem);

  /// grundy(Position), from a table of all heaps or by recursion.
  bool has_values;
  bool has_table = false;
  /// lead(Position).
  bool has_scores;
  /// wins(State); or outcome(State), if it needs lengths or draws.
  bool has_outcomes;
  bool has_lengths;
  bool has_cycles = false;
  /// In a small case, and not only by the output's word.
  bool has_met_cycle = false;
  bool searches_sums;
  /// count_winning_moves(State), where State is a `Sum` if the start is one.
  bool counts_moves;
};

/// With inputs that change the rules, all is inside `struct Game`, whose first members they are.
std::string search_source(UserProblem& problem, const SearchPlan& plan, Names& names);

}  // namespace nimber::cpp

// The rules of a game in C++, and a memoised search over them.
#pragma once

#include "export/case_bounds.hpp"
#include "export/function_writer.hpp"
#include "judge/user/user_problem.hpp"

namespace nimber::cpp {

/// What they suggest. A solution must be right even if larger cases differ.
struct SmallCases {
  explicit SmallCases(UserProblem& problem);

  bool have_cycle = false;
  /// A position is one heap, and every move lowers it.
  bool moves_lower = false;
};

/// The functions that a search defines. All are of a `State`, which is a `Position`, or a `Sum` of them.
struct SearchPlan {
  /// It notes in the width if the rules need wider numbers.
  SearchPlan(UserProblem& problem, SmallCases small, const CaseBounds& cases, Width& width);

  /// With those parameters open that inputs set.
  ProgramPointer rules;
  std::map<const Node*, Bounds> parameters;
  PlayBounds bounds;
  Width width;
  /// lead(Position).
  bool has_scores;
  /// count_winning_moves(start).
  bool counts_moves;
  /// grundy(Position), from a table of all heaps or by a search.
  bool has_values = false;
  bool has_table = false;
  /// wins(State); or outcome(State), if it needs lengths or draws.
  bool has_outcomes = false;
  bool has_lengths = false;
  /// It works backwards from the ends: always, or once a search has met a cycle. That also gives wins(State).
  bool has_cycles = false;
  bool falls_back = false;
  bool searches_sums = false;
};

/// With inputs that change the rules, all is inside `struct Game`, whose first members they are.
std::string search_source(UserProblem& problem, const SearchPlan& plan, Names& names);

}  // namespace nimber::cpp

// The rules of a game in C++, and a memoised search over them.
#pragma once

#include "export/case_bounds.hpp"
#include "export/function_writer.hpp"
#include "judge/user/user_problem.hpp"

namespace nimber::cpp {

/// Hints from a sample of small cases. A solution must be right even if larger cases differ.
struct SmallCases {
  explicit SmallCases(UserProblem& problem);

  bool have_cycle = false;
  /// A position is one heap, and every move lowers it.
  bool moves_lower = false;
};

/// The functions that a search defines. All are of a `State`, which is a `Position`, or a `Sum` of them.
struct SearchPlan {
  /// Sets `width.is_exceeded` if the rules need wider numbers.
  SearchPlan(UserProblem& problem, SmallCases small, const CaseBounds& cases, Width& width);

  /// The parameters that inputs set are left open here.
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
  /// Retrograde analysis: always, or as a fallback once a search meets a cycle. It also gives wins(State).
  bool has_cycles = false;
  bool falls_back = false;
  bool searches_sums = false;
};

/// If inputs set parameters of the rules, the functions go into a `struct Game` with those as its members.
std::string search_source(UserProblem& problem, const SearchPlan& plan, Names& names);

}  // namespace nimber::cpp

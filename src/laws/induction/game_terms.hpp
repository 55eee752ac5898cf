// A game's rules as terms, at a position of which nothing is known.
#pragma once

#include "laws/induction/givens.hpp"

namespace nimber::induction {

/// The moves of one line of the rules.
struct Line {
  /// Its place among the program's move rules.
  std::size_t rule;
  Terms variables{};
  /// That the game is not over, and the move exists.
  Fact guard{};
  Term gain{};
  /// The positions that it leaves.
  std::vector<Values> parts{};
  bool has_subset = false;
};

/// What can happen at a position.
struct Turn {
  /// Where each end of the rules is the first that applies.
  Facts ends;
  Fact goes_on;
  std::vector<Line> lines;
};

class GameTerms : public Turn {
 public:
  /// Its open parameters must be among the givens. Throws Unprovable.
  GameTerms(ProgramPointer own_rules, const Givens& givens, Workspace& work);

  Turn turn_at(const Values& fields, bool has_lines = true);
  /// With only the subset that has the indices which pass the test.
  Line line_with_subset(std::size_t rule, std::function<Fact(const Term&)> test);

  const ProgramPointer rules;
  /// In a partizan game it has one more field, which is 0 where Left moves and 1 where Right does.
  Values position;
  /// That the position meets each `require`, and the errors in asking that.
  Fact exists;
  std::vector<Hazard> hazards_of_existing;
  /// That each multiset and set is sorted.
  logic::Axioms orders;

 private:
  Reader reader_at(const Values& fields);
  Fact meets_requirements(const Values& fields);
  Line line_of(std::size_t rule, Fact is_on, Reader& reader);
  Fact is_natural(const Value& field, Reader& reader);

  const Givens& givens_;
  Workspace& work_;
};

/// Runs the work with these conditions on the path, and turns Beyond into Unprovable.
void reading(Reader& reader, Workspace& work, const Facts& conditions, absl::FunctionRef<void()> read);

}  // namespace nimber::induction

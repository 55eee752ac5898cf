// A file's rules as formulas, with its names and functions written out, so that a law can be made of them.
#pragma once

#include "language/form/program.hpp"
#include "laws/synthesis/task.hpp"

namespace nimber {

struct RuleFormulas {
  /// With `is_at_start`, a law's variables are the inputs that the start is made of, and else the
  /// coordinates.
  RuleFormulas(const Program& rules, bool is_at_start, bool is_misere, Budget& budget);

  /// A formula of the coordinates as one of the law's variables. Empty if the start is not known.
  [[nodiscard]] Formula at_start(const Formula& formula) const;
  /// The rules' own terms, their ends, their numbers and their words; and, where a law could afford them,
  /// their functions and how many moves there are.
  void add_to(Task& task, absl::FunctionRef<bool(const Formula&)> is_quick) const;

  std::vector<std::string> coordinates;
  /// A formula for each coordinate; none if the start is a sum.
  std::vector<Formula> start;
  /// With the lead of the player to move there: 1, 0 or -1.
  std::vector<std::pair<Formula, Word>> ends;
  Word lead_when_stuck;
  /// For each `move` line, a comprehension whose items are the gain and then the coordinates after it. It has
  /// only the moves that exist. Empty unless those are all the moves, and both players have them.
  std::vector<Formula> moves;

 private:
  std::vector<Seed> terms_;
  /// The rules' functions of one operand.
  std::vector<Formula> measures_;
  /// For the `move` lines that have one loop and a condition.
  std::vector<Formula> counts_of_moves_;
  Words numbers_;
  std::set<std::string> words_;
};

}  // namespace nimber

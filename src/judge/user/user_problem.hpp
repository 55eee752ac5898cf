// The problem of a rule file: the position that a case stands for, how that comes out, and what is printed.
#pragma once

#include "core/output.hpp"
#include "judge/user/case_frame.hpp"
#include "language/compiler.hpp"
#include "positions/position.hpp"

namespace nimber {

/// All that the output asks for. In a draw, the length is -1.
struct CaseOutcome {
  Winner winner = Winner::second;
  Word value = 0;
  Word score = 0;
  Word length = 0;
  Word winning_moves = 0;
  bool is_conjectured = false;
};

/// Its functions answer for the case that `frame` is at.
class UserProblem {
 public:
  /// Throws InputError unless the game's file states a problem.
  UserProblem(GamePointer game, bool misere, Budget& budget);

  /// These two throw NoSuchPosition.
  StateList states();
  Position position();

  /// By the solver, and so exact.
  CaseOutcome solve();

  /// Gives back the memory of all searches.
  void forget();

  /// Cases count from 1.
  void write_output(const CaseOutcome& outcome, std::size_t case_number, Output& out);

  /// The inputs that set a parameter of the rules.
  [[nodiscard]] const std::vector<std::size_t>& rule_inputs() const { return rule_inputs_; }
  /// The input that a node of the start is a copy of, perhaps sorted.
  [[nodiscard]] std::optional<std::size_t> source_of(std::size_t start_node) const;

  /// A draft of the case whose start is this state. Only the fields that have a source are changed.
  [[nodiscard]] Case with_state(Case one, StateView state) const;

  /// With the parameters as the file has them.
  const GamePointer game;
  const ProblemProgram& layout;
  const bool misere;
  Budget& budget;
  CaseFrame frame;

 private:
  GamePointer game_of_case();

  std::vector<std::size_t> rule_inputs_;
  std::map<ParameterValues, GamePointer> games_;
};

inline bool has_problem(const Game& game) { return game.program && game.program->problem; }

}  // namespace nimber

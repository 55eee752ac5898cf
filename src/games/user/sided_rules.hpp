// What a rule file with "left" or "right" moves has in place of the impartial search.
#pragma once

#include <map>

#include "games/theory.hpp"
#include "language/interpreter.hpp"

namespace nimber {

/// Searches who wins one position on machine words. For rules without splits or symmetries.
std::unique_ptr<FormTheory> make_turn_search(const ProgramPointer& program, Forms& forms);

/// A symmetry is the user's word. For a moment, canonical forms without any hold it to that.
class SymmetryCheck {
 public:
  SymmetryCheck(const ProgramPointer& program, Budget& budget)
      : budget_(budget), interpreter_(program, budget), forms_(budget), known_(&budget) {}

  /// Throws InputError if it soon finds that the two differ.
  void expect_equal(WordSpan position, WordSpan twin);

 private:
  Form form_of(const State& state, std::size_t depth);

  Budget& budget_;
  Interpreter interpreter_;
  Forms forms_;
  std::pmr::map<State, Form> known_;
};

}  // namespace nimber

// Which exact technique suits a position, or a table of them. This follows from the kind of game alone; where
// several methods might answer, solver/ lets them take turns. With values, each game's own theory gives them.
#pragma once

#include <absl/functional/function_ref.h>

#include "positions/position.hpp"

namespace nimber {

struct Plan {
  /// With `quotient` or `forms`, the techniques of that kind take turns, and the verdict names the one that
  /// finished.
  Technique technique;
  /// What it finds, and how a search is to look for that.
  Goal goal;
};

/// A table passes any one of its positions, and `can_cycle` then speaks for them all. That may take a
/// search, so it is asked only if it matters. Throws InputError for a question that has no answer.
Plan make_plan(const Position& position, const Question& question, absl::FunctionRef<bool()> can_cycle);

/// A plan that needs no look for cycles, since it stops at the first win. If its search does meet one,
/// `make_plan` has the way. Empty unless the position is searched, and has no scores.
std::optional<Plan> plan_assuming_no_cycles(const Position& position, const Question& question);

/// Follows a plan.
Verdict solve_by(Plan plan, const Position& position, const Question& question, Budget& budget);

/// Gives back the memory of all that the searches of its games have found.
void forget_searches(const Position& position);

/// Whether it is misere play of impartial games that can be added.
bool has_misere_theory(const Position& position, const Question& question);

/// Whether it is one state that its game's own search can follow to the end.
bool stays_lone(const Position& position);

/// The states of a position whose parts are all of one game, as one list. It may be put in `storage`.
const StateList& states_of_one_game(const Position& position, StateList& storage);

}  // namespace nimber

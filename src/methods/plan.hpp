// Which exact technique suits a position, or a table of them. This follows from the kind of game alone; where
// several methods might answer, solver/ lets them take turns. With values, each game's own theory gives them.
#pragma once

#include <absl/functional/function_ref.h>

#include "positions/position.hpp"

namespace nimber {

struct Plan {
  /// With `quotient` or `forms`, related techniques take turns, and the verdict names the first to finish.
  Technique technique;
  /// What the technique finds, and how a search is to look for it.
  Goal goal;
};

/// For a table, pass any one of its positions, and let `can_cycle` answer for all. `can_cycle` may take a
/// search, so it is called only if it matters. Throws InputError for a question that has no answer.
Plan make_plan(const Position& position, const Question& question, absl::FunctionRef<bool()> can_cycle);

/// A plan that skips the check for cycles, and stops at the first win. If its search meets a cycle, use
/// `make_plan` instead. Empty unless the position is searched, and has no scores.
std::optional<Plan> plan_assuming_no_cycles(const Position& position, const Question& question);

Verdict solve_by(Plan plan, const Position& position, const Question& question, Budget& budget);

/// Frees all that the searches of the position's games have found.
void forget_searches(const Position& position);

/// Whether the question is about misere play of impartial games that can be added.
bool has_misere_theory(const Position& position, const Question& question);

/// Whether the position is one state that never splits, so that its game's own search can solve it.
bool stays_lone(const Position& position);

/// The states of a position whose parts are all of one game, as one list. The result may be `storage`.
const StateList& states_of_one_game(const Position& position, StateList& storage);

}  // namespace nimber

// The states of any impartial Ruleset, for the search.
#pragma once

#include "model/ruleset.hpp"

namespace nimber {

struct RulesetSpace {
  using Number = Integer;

  template <typename Sink>
  bool list_moves(StateView state, Sink& sink) const {
    bool has_moves = false;
    for (Move& move : impartial_moves(rules, state)) {
      has_moves = true;
      if (simplifies) rules.simplify(move.after);
      if (!(move.after.size() == 1 ? sink.move(move.after[0], move.gain) : sink.split(move.after))) break;
    }
    return !has_moves && rules.ends_in_win(state);
  }

  static std::string describe(StateView state) { return join(state, ", "); }

  const Ruleset& rules;
  /// That may split a state, which only values can follow.
  bool simplifies = false;
};

}  // namespace nimber

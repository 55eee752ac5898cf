// The proof that play ends: a list of measures that falls, in lexicographic order, with every move.
#pragma once

#include "laws/proof/rule_automata.hpp"

namespace nimber::automata {

/// A function of the position, which is a natural number wherever a move lowers it.
struct Measure {
  /// The claim that `sum` is the measure of the position before the move, or after it.
  [[nodiscard]] Claim is(const Linear& sum, const Layout& layout, bool is_after) const;
  /// The claim that a move changes the measure by a number with this sign: -1, 0 or 1.
  [[nodiscard]] Claim changes(int sign, const Layout& layout) const;
  /// In the rule language.
  [[nodiscard]] std::string text(const Layout& layout) const;

  /// A weighted sum of the axes...
  std::vector<int> weights{};
  Integer constant{};
  /// ... or with no weights one of the position's numbers: the largest for rank 0, the next for 1, and so on.
  std::size_t rank = 0;
};

using Measures = std::vector<Measure>;

/// Throws Unprovable if none is found.
Measures prove_ending(RuleAutomata& rules);

/// A point of the set from which play leads to no other point of the set.
Numbers last_in_play(Automaton points, const Measures& measures, RuleAutomata& rules);

}  // namespace nimber::automata

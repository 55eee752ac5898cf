// That all large heaps of a game have the same takes: the premise of the repeated window.
#include "laws/automata/automaton.hpp"
#include "laws/induction/proof.hpp"

namespace nimber::induction {
namespace {

/// The least common multiple of the constants that the rules divide by.
Integer common_multiple_of_divisors(const GameTerms& game) {
  Terms terms;
  Facts facts = game.ends;
  for (const Line& line : game.lines) {
    terms.insert(terms.end(), {line.gain, line.parts[0][0].number});
    facts.push_back(line.guard);
  }
  Integer multiple = 1;
  logic::each_vertex(terms, facts, [&](const logic::Vertex& call) {
    const bool divides = call.symbol != nullptr && call.symbol->is_division();
    if (divides && call.terms[1].is_constant() && call.terms[1].constant > 0)
      multiple *= call.terms[1].constant / common_divisor(multiple, call.terms[1].constant);
  });
  return multiple;
}

/// That the position is like the one with a heap that is larger by the stride. Its variables are those of the
/// lines.
Facts likeness(GameTerms& game, const Integer& stride) {
  const Term heap = game.position[0].number;
  Values above = game.position;
  above[0].number = heap + stride;
  const Turn turn = game.turn_at(above);
  Facts all;
  for (std::size_t i = 0; i < turn.ends.size(); ++i) all.push_back(same(turn.ends[i], game.ends[i]));
  for (std::size_t i = 0; i < turn.lines.size(); ++i) {
    const Line& low = game.lines[i];
    const Line& high = turn.lines[i];
    if (low.has_subset || low.variables.size() != high.variables.size()) return {Fact::truth(false)};
    const Term& rest = low.parts[0][0].number;
    // A variable that is the heap after the move rises with the heap. One that is a take stays.
    Terms values = low.variables;
    for (Term& value : values)
      value = value + (rest.factor_of(heap) == 0 && rest.factor_of(value) == 1 ? stride : 0);
    logic::Rewriter there(high.variables, values);
    const Term high_rest = there(high.parts[0][0].number);
    all.push_back(same(low.guard, there(high.guard) & at_most(stride, high_rest)) &
                  implies(low.guard, equal(rest + stride, high_rest) & equal(low.gain, there(high.gain))));
  }
  return all;
}

}  // namespace

Steadiness Proof::prove_steady() {
  constexpr std::size_t kLatestStart = 1 << 22;
  constexpr int kLongestStride = 1 << 14;
  const Term heap = game->position[0].number;
  const auto hold_from = [&](std::size_t first, const Facts& facts) {
    return std::ranges::all_of(facts, [&](Fact fact) {
      logic::Axioms assumed = standing_;
      assumed.push_back(
          denial(work, "differs", logic::variables_in({}, {fact}), implies(at_most(first, heap), fact)));
      return refute(work.store, assumed, logic::Effort::glance).has_value();
    });
  };
  Facts are_short;
  for (const Line& line : game->lines)
    are_short.push_back(
        implies(line.guard, within(heap - line.parts[0][0].number - 1, Steadiness::kLongestTake)));
  if (hold_from(0, are_short)) {
    for (const Integer& stride : std::set<Integer>{1, common_multiple_of_divisors(*game)}) {
      if (stride > kLongestStride) continue;
      const Facts alike = likeness(*game, stride);
      if (!hold_from(kLatestStart, alike)) continue;
      std::size_t from = 0;
      while (from < kLatestStart && !hold_from(from, alike)) from = std::max<std::size_t>(2 * from, 1);
      return {from, saturated_size(stride)};
    }
  }
  throw automata::Unprovable(tr("large heaps were not shown to have the same takes"));
}

}  // namespace nimber::induction

#include "methods/proofs/automaton_rules.hpp"

#include "laws/automata/members.hpp"
#include "model/field_moves.hpp"
#include "model/tuples.hpp"

namespace nimber {
namespace {

automata::Members all_moves_of(automata::RuleAutomata& rules) {
  automata::Automaton all = rules.of(automata::Claim::truth(false));
  for (const automata::Automaton& moves : rules.moves) all = rules.either(all, moves);
  return {std::move(all), rules.layout.tracks(), rules.numeration, rules.budget};
}

class AutomatonRules final : public TupleRules {
 public:
  explicit AutomatonRules(std::shared_ptr<automata::RuleAutomata> rules)
      : rules_(std::move(rules)), moves_(all_moves_of(*rules_)) {}

  [[nodiscard]] Generator<Move> moves(StateView state, Side /*side*/) const override {
    const Numbers point = rules_->layout.point_of(state).value();
    for (std::size_t given = 0;;) {
      const automata::Members::Found found = moves_.with(point, 4 * given + 8);
      while (given < found.listed.size())
        co_yield move_to_point(state, found.listed[given++], rules_->layout);
      if (found.count == given) co_return;
    }
  }

  [[nodiscard]] std::optional<Move> move_to(StateView state, Side /*side*/, const States& after,
                                            Budget& /*budget*/) const override {
    const automata::Layout& layout = rules_->layout;
    const std::optional<Numbers> end = after.size() == 1 ? layout.point_of(after[0]) : std::nullopt;
    if (!end) return std::nullopt;
    const Numbers start = layout.point_of(state).value();
    Numbers tracks;
    for (std::size_t axis = 0; axis < layout.axes(); ++axis)
      tracks.insert(tracks.end(), {start[axis], (*end)[axis]});
    const auto has_it = [&](const automata::Automaton& moves) { return rules_->contains(moves, tracks); };
    if (std::ranges::none_of(rules_->moves, has_it)) return std::nullopt;
    return move_to_point(state, *end, layout);
  }

 private:
  std::shared_ptr<automata::RuleAutomata> rules_;
  mutable automata::Members moves_;
};

}  // namespace

Move move_to_point(StateView state, NumberSpan point, const automata::Layout& layout) {
  State after = layout.state_at(point);
  return layout.has_lists() ? Move(Label(kLeave), std::move(after)) : tuple_move(state, {std::move(after)});
}

RulesPointer automaton_rules(automata::Prover& prover) {
  return std::make_shared<AutomatonRules>(prover.likeliest_rules());
}

}  // namespace nimber

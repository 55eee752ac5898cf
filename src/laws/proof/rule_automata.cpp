#include "laws/proof/rule_automata.hpp"

namespace nimber::automata {

RuleAutomata::RuleAutomata(const RuleClaims& claims, const Layout& points, Numeration digits,
                           Budget& own_budget)
    : Arithmetic(digits, own_budget),
      layout(points),
      positions(both(of(claims.exists), everything(points.tracks()))),
      largest_positions(largest_of(positions)),
      lost(both(of(claims.is_lost), positions)),
      won(both(of(claims.is_won), positions)) {
  rule_out(claims.hazards, everything(layout.tracks()), layout, *this);
  const Automaton ends = both(difference(positions, either(lost, won)), after(positions));
  for (const Claim& move : claims.moves) moves.push_back(both(of(move), ends));
}

Tracks RuleAutomata::tracks_of(Topic topic) const {
  return topic.is_value() ? united(layout.tracks(), {layout.value_track()}) : layout.tracks();
}

Automaton RuleAutomata::after(const Automaton& set) const {
  Tracks tracks = set.tracks();
  for (Track& track : tracks) track += track < layout.value_track() ? 1 : 0;
  return set.moved_to(tracks);
}

Largest RuleAutomata::largest_of(const Automaton& points) const {
  Largest numbers;
  for (const Track track : points.tracks()) numbers.push_back(points.is_empty() ? 0 : largest(points, track));
  return numbers;
}

Automaton RuleAutomata::before(const Automaton& set) {
  Automaton all = of(Claim::truth(false));
  for (const Automaton& move : moves)
    all = either(all, both(move, after(set)).projected(layout.tracks(true)));
  return all;
}

Automaton RuleAutomata::won_at_once(bool misere) {
  return misere ? difference(positions, either(won, before(positions))) : won;
}

/// A position has the value g if it is lost beside a Nim heap of g. So a law of values is a law of who wins
/// that sum, in which one more kind of move lowers g.
Automaton RuleAutomata::implied_by(const Automaton& law, Topic topic) {
  Automaton wins = either(before(law), won_at_once(topic.misere));
  if (topic.is_value()) {
    const Track lower = layout.value_track(true);
    const Automaton lowers = of(below(Linear::of(lower), Linear::of(layout.value_track())));
    wins = either(wins, both(law.moved_to(united(layout.tracks(), {lower})), lowers).projected({lower}));
  }
  return difference(positions, wins);
}

void rule_out(std::span<const Hazard> hazards, const Automaton& points, const Layout& layout,
              Arithmetic& arithmetic) {
  for (const auto& [where, message] : hazards) {
    if (const std::optional<Numbers> point =
            arithmetic.member_of(Arithmetic::both(arithmetic.of(where), points)))
      throw Unprovable(tr("{}, at {}", message, point_in_words(layout, *point)));
  }
}

std::string point_in_words(const Layout& layout, NumberSpan point) {
  const State state = layout.state_at(point);
  const auto fields = fields_of(StateView(state), layout.vocabulary.kinds);
  return join_items(fields.size(), ", ", Detail::full, [&](std::size_t i) {
    const std::string numbers = fmt::format("{}", fmt::join(fields[i], ", "));
    return fmt::format("{} = {}", layout.vocabulary.coordinates[i],
                       layout.vocabulary.kinds[i] == FieldKind::number ? numbers : "[" + numbers + "]");
  });
}

}  // namespace nimber::automata

// A game's rules as automata in one numeration, and the test that makes a guess a law.
#pragma once

#include "laws/automata/arithmetic.hpp"
#include "laws/proof/rule_claims.hpp"
#include "model/cell.hpp"

namespace nimber::automata {

/// What a law is of: who wins, or the Grundy values of normal play.
struct Topic {
  friend auto operator<=>(const Topic&, const Topic&) = default;

  [[nodiscard]] bool is_value() const { return subject == Quantity::value; }

  Quantity subject = Quantity::winner;
  bool misere = false;
};

/// For each axis, the largest number that a set of points has there. Empty where there is no bound.
using Largest = std::vector<std::optional<Integer>>;

/// A law is a set: the losing points, or each point with its value on the value track.
class RuleAutomata : public Arithmetic {
 public:
  /// Throws Unprovable if the rules have an error at any position.
  RuleAutomata(const RuleClaims& claims, const Layout& points, Numeration digits, Budget& own_budget);

  /// The tracks of a law's set.
  [[nodiscard]] Tracks tracks_of(Topic topic) const;
  /// The set moved to the tracks of the position after a move. A value stays on its track.
  [[nodiscard]] Automaton after(const Automaton& set) const;
  [[nodiscard]] Largest largest_of(const Automaton& points) const;
  /// The positions with a move into the set.
  Automaton before(const Automaton& set);
  /// The positions that the mover wins without a move.
  Automaton won_at_once(bool misere);

  /// What the rules make of each position, if the law is right after each move. If play ends, a law that
  /// implies itself is true: it is right at the ends, and so one move earlier, and so on.
  Automaton implied_by(const Automaton& law, Topic topic);

  const Layout layout;
  const Automaton positions;
  const Largest largest_positions;
  const Automaton lost;
  const Automaton won;
  /// For each `move` line, its moves between positions.
  std::vector<Automaton> moves;
};

/// Throws Unprovable if a hazard can happen at any of the points.
void rule_out(std::span<const Hazard> hazards, const Automaton& points, const Layout& layout,
              Arithmetic& arithmetic);

/// "a = 3, b = 4".
std::string point_in_words(const Layout& layout, NumberSpan point);

}  // namespace nimber::automata

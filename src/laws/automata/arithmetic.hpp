// Sets of tuples in one numeration, and the automaton of any claim, by Buchi's method.
#pragma once

#include "laws/automata/claim.hpp"

namespace nimber::automata {

/// Builds automata that accept only proper digits, in the sense of Numeration::may_follow, on each track.
class Arithmetic {
 public:
  Arithmetic(Numeration digits, Budget& own_budget) : numeration(digits), budget(own_budget) {}

  /// The set at which the claim holds, with a track for each free variable.
  Automaton of(const Claim& claim);
  /// As Automaton::of_machine, but it rejects improper digits for the machine.
  Automaton of_machine(const Tracks& tracks, const Automaton::Memory& start, Automaton::Step step,
                       absl::FunctionRef<bool(const Automaton::Memory&)> accepts);
  Automaton everything(const Tracks& tracks);

  static Automaton both(const Automaton& a, const Automaton& b);
  Automaton either(const Automaton& a, const Automaton& b);
  Automaton difference(const Automaton& a, const Automaton& b);
  /// What just one of the two accepts.
  Automaton disagreement(const Automaton& a, const Automaton& b);

  [[nodiscard]] bool contains(const Automaton& set, NumberSpan numbers) const;
  /// A member with the fewest digits.
  [[nodiscard]] std::optional<Numbers> member_of(const Automaton& set) const;
  /// The largest number on a track. Empty if the numbers have no bound, or if the set is empty.
  [[nodiscard]] std::optional<Integer> largest(const Automaton& set, Track track) const;

  /// Frees the cached automata.
  void forget_claims() {
    claims_.clear();
    sums_.clear();
  }

  const Numeration numeration;
  Budget& budget;

 private:
  Automaton proper(const Automaton& set, const Tracks& tracks);
  Automaton build(const Claim& claim);
  Automaton of_disjunction(std::span<const Claim> parts);
  Automaton of_conjunction(const Claim& claim, Tracks hidden);

  std::map<Claim, Automaton> claims_;
  /// Linear atoms with their variables renumbered from 0, so that one automaton serves any tracks.
  std::map<std::tuple<Claim::Kind, Linear, Integer>, Automaton> sums_;
  std::map<std::size_t, Automaton> proper_by_width_;
};

}  // namespace nimber::automata

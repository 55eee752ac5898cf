// From a rule file to a proved law: guess an automaton, and decide whether it obeys the rules.
#pragma once

#include "games/game.hpp"
#include "laws/proof/ending.hpp"

namespace nimber::automata {

struct Proof {
  Topic topic;
  std::shared_ptr<RuleAutomata> rules;
  Automaton law;
  Measures ending;
};

struct Refutation {
  Numbers point;
  /// A value, or 1 for a loss and 0 for a win.
  Integer truth;
  /// What the formula gives. Empty for a negative value.
  std::optional<Integer> said;
};

/// Takes the steps for the least positions, and gives nothing if they need more.
using LawHunt = std::function<std::optional<Proof>(Steps)>;

/// Keeps the automata and proofs that it builds, for later turns and requests.
class Prover {
 public:
  /// Throws Unprovable if the rules are not in the logic of automata. The game needs a program.
  Prover(const Game& game, Layout points, Budget& own_budget);

  /// Null unless the topic's law has been proved already.
  [[nodiscard]] const Proof* known(Topic topic) const;
  /// Null if there is no proof to be found. The search may never end, so the caller limits its steps; the
  /// next call goes on from there. It gives up for now if the least positions take more than `for_least`.
  const Proof* prove(Topic topic, Steps for_least = kNoEnd);
  /// The steps of all calls of `prove` so far.
  [[nodiscard]] Steps steps_spent(Topic topic) { return attempts_[topic].steps; }
  /// Why there is no proof, as a clause.
  [[nodiscard]] std::string why_not(Topic topic);
  /// Gives back the memory of all that its proofs do not need, for a search to use.
  void keep_only_proofs();

  /// Empty if the formula is true, and its proof is then kept. Throws LimitError if it cannot tell.
  /// The proof is in a numeration that also suits `beside`.
  std::optional<Refutation> test(const ProgramPointer& formula, Topic topic,
                                 const Claim& beside = Claim::truth(true));

  /// A known proof in a numeration that suits the claim, or null.
  [[nodiscard]] const Proof* known_for(const Claim& claim, Topic topic) const;

  /// The numerations that suit the rules and the claim, the likeliest first.
  [[nodiscard]] std::vector<Numeration> numerations_for(const Claim& claim) const;
  std::shared_ptr<RuleAutomata> rules_in(Numeration numeration);
  std::shared_ptr<RuleAutomata> likeliest_rules();
  const Measures& ending();

  const ProgramPointer program;
  const RulesPointer ruleset;
  const NotationPointer notation;
  const Layout layout;
  const RuleClaims claims;
  Budget& budget;

 private:
  std::map<Numeration, std::shared_ptr<RuleAutomata>> rules_;
  std::optional<Measures> ending_;
  std::multimap<Topic, Proof> proofs_;

  struct Attempt {
    LawHunt hunt;
    Steps steps = 0;
    /// Why the hunt has stopped, and whether that is for good.
    std::string why_not;
    bool has_failed = false;
  };
  std::map<Topic, Attempt> attempts_;
};

/// Play must be known to end. The function that this returns throws Unprovable if no guess is left. If its
/// steps run out, the next call goes on from the census or the guess that it was at.
LawHunt hunt_for_law(Prover& prover, Topic topic);

/// A point at which a formula's set differs from the law, if there is one.
std::optional<Refutation> difference_from(const Automaton& law, const Automaton& said, Topic topic,
                                          Arithmetic& arithmetic);

}  // namespace nimber::automata

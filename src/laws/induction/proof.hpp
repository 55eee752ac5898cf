// Proves a law for all positions and parameters, by induction on the length of play: the law must obey the
// rules at one position of which nothing is known, and play must end.
#pragma once

#include "games/heaps/steady_heap.hpp"
#include "laws/induction/game_terms.hpp"
#include "laws/induction/measures.hpp"

namespace nimber::induction {

/// The positions that a proof speaks of. Its texts are in the rule language.
struct Scope {
  friend auto operator<=>(const Scope&, const Scope&) = default;

  bool misere = false;
  /// The parameters that are left open. Unless a problem's inputs set them, they are numbers.
  std::vector<std::string> parameters{};
  /// What those must meet.
  std::string condition{};
  /// Only where this holds. Play must stay there.
  std::string where{};
  /// The inputs of the rules' problem are within its limits.
  bool has_limits = false;
  /// Only what play can reach from a start of that problem.
  bool is_from_starts = false;
};

/// What a law gives: whether the mover loses; 1, 0 or -1 for a win, a draw or a loss; the value; or the
/// score.
enum class Said : std::uint8_t { loss, outcome, value, score };

struct LawText {
  std::string text;
  Said said;
  /// The fields of the position, if it has them, and then parameters or inputs.
  Vocabulary variables;
  bool has_position = true;
};

/// How a law of a problem's starts is read at the other positions of play.
enum class Extension : std::uint8_t {
  none,
  as_it_is,
  with_ends,   ///< The rules decide where the game is over, or its list is empty.
  by_replies,  ///< Where a position is not like a start, its moves lead to some that are.
  by_helper,
};

/// A line of the rules, and what its moves are worth by the law: the value that they leave, or the mover's
/// lead.
struct Moves {
  Line line;
  Term worth;
};

struct Obligation {
  enum class Kind : std::uint8_t {
    recursion_ends,
    no_error,
    start,  ///< The invariants hold at each start, and the problem's law is right there if its extension is.
    stays,  ///< A move keeps the invariants.
    ends,   ///< The law is right where the game is over.
    no_better_move,
    has_best_move,
    play_ends,
    agrees,  ///< A law of winners follows from that of the values or scores.
  };

  Kind kind;
  logic::Argument argument;
  /// Each of the argument's last assumptions is about one of these.
  std::vector<Moves> moves{};
  /// For `no_better_move`: the values of the variables.
  Terms unknowns{};
};

/// What holds at each start of a problem.
struct Invariant {
  std::function<Fact(const Values&)> at;
  /// Every move keeps it.
  bool stays = true;
};

/// One proof, from the rules on.
class Proof {
 public:
  // These throw Unprovable, with a clause on what stands in the way.
  /// Shows what does not depend on the law.
  Proof(const ProgramPointer& rules, Scope own_scope, Budget& budget);
  /// A helper is a law of all positions, for a law of starts that cannot be read elsewhere. In a partizan
  /// game it is Right's law, and the other is Left's.
  void prove(const LawText& own_law, const std::optional<LawText>& own_helper = std::nullopt);

  /// For a game on one heap. Throws Unprovable unless large heaps are alike.
  Steadiness prove_steady();

  /// For a law of winners, once that of the values or scores is proved. False if it was not shown to agree.
  bool prove_too(const LawText& of_winners);

  const ProgramPointer original;
  const Scope scope;
  Workspace work;
  Givens givens;
  std::optional<GameTerms> game;
  Values start;
  std::vector<Invariant> invariants;

  // Once it is proved:
  std::optional<LawText> law;
  std::optional<LawText> helper;
  Extension extension = Extension::none;
  Term result;
  /// The value that a move is to reach.
  Term target;
  std::vector<std::string> measures;
  std::vector<Obligation> obligations;
  /// Or else: the assumptions that were not refuted.
  logic::Axioms unrefuted;

 private:
  class Attempt;

  /// As a lead or a value, by the law as it is written, with the position in place of the start.
  Term result_at(const LawText& text, const Values& fields, Fact given);
  Term value_of(const LawText& text, const Values& fields, Fact given, bool is_at_start = false);
  Fact holds_at(const std::string& text, const Values& fields);
  Obligation require(Obligation::Kind kind, logic::Axioms assumed, const logic::Axiom* denied,
                     std::string_view failure);
  void rule_out(const std::vector<Hazard>& hazards, const logic::Axioms& assumed,
                std::vector<Obligation>& out);
  std::optional<Descent> prove_ending(absl::FunctionRef<Fact(const Line&, const Values&)> matters);

  // In starts.cpp.
  void read_start();
  /// What an input is, if the start had these fields. Null if the start does not show it.
  std::optional<Value> input_at(std::string_view name, const Values& fields);
  void guess_invariants();
  void keep_invariants();

  std::map<std::string, ProgramPointer> programs_;
  /// Of the givens; and those together with what holds at the position.
  logic::Axioms limits_;
  logic::Axioms standing_;
  std::optional<Descent> ending_;
  /// The law's tests that read only parameters.
  Facts cases_;
};

}  // namespace nimber::induction

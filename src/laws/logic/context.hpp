// The conditions under which terms are being made, and the plainer terms that those allow. Each shortcut that
// is taken has a lemma, which rests on nothing but the definitions.
#pragma once

#include "laws/logic/argument.hpp"

namespace nimber::logic {

/// A sum or a fold that a move has changed, from those before the move.
struct ClosedForm {
  /// Both read the operands of the symbol.
  Fact holds_where;
  Term value;
  Step lemma;
};

/// `call` is a use of the symbol, at which the `path` holds. `earlier` has the folds that have no such form.
std::optional<ClosedForm> closed_form_of(Definitions& definitions, const Vertex& call, const Facts& path,
                                         std::span<const Symbol* const> earlier);

class Context {
 public:
  explicit Context(Definitions& definitions) : definitions_(definitions) {}

  /// Whether the fact follows from the path, at a glance.
  bool follows(Fact fact);
  /// The same term along the path, with the plainest sums and folds.
  Term plainest(const Term& term);

  /// As Definitions::any. If only the items that a move has changed can pass, it speaks of just those.
  Fact any(const Term& index, const Term& span, Fact test);

  Facts path;
  std::vector<Step> lemmas;
  /// Those of them that say what a sum or a fold is after a move.
  Axioms links;

 private:
  const std::optional<Step>& glance_at(Fact fact);
  Term without_settled_choices(const Term& term);
  Term plainest(const Vertex& call);

  Definitions& definitions_;
  Lookup<Fact, std::optional<Step>> glances_;
  Seen<const Axiom*> kept_;
  Lookup<const Symbol*, std::optional<ClosedForm>> forms_;
  Lookup<std::pair<const Vertex*, Fact>, Term> plain_calls_;
  std::vector<const Symbol*> plain_folds_;
};

}  // namespace nimber::logic

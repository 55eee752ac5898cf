// A sum of components as one game, for questions that Grundy values cannot answer.
#pragma once

#include <vector>

#include "core/budget.hpp"
#include "core/rules.hpp"
#include "search/state_index.hpp"

namespace nimber {

/// A state is a sorted list of component ids, so the order of the heaps makes no new state.
class SumRules final : public Rules {
 public:
  explicit SumRules(Budget& budget) : components_(budget), is_over_(&budget) {}

  /// Adds the components in `numbers` to a state.
  void add(const Rules& rules, NumberSpan numbers, Numbers& state) const;

  /// The state after `move` is made in `component`, which is part of `state`.
  [[nodiscard]] Numbers after(NumberSpan state, const Rules& rules, NumberSpan component,
                              const Move& move) const;

  [[nodiscard]] std::size_t arity() const override { return kWholeList; }
  [[nodiscard]] Generator<Move> moves(NumberSpan state) const override;
  [[nodiscard]] bool ends_in_win(NumberSpan state) const override;

 private:
  StateId id_of(const Rules& rules, NumberSpan component) const;
  [[nodiscard]] const Rules& rules_of(const Integer& id) const;
  [[nodiscard]] NumberSpan numbers_of(const Integer& id) const;

  // Listing moves meets new components, and names them.
  mutable std::vector<const Rules*> games_;
  mutable StateIndex components_;  ///< The index of the game, then the component's numbers.
  mutable std::pmr::vector<bool> is_over_;
};

}  // namespace nimber

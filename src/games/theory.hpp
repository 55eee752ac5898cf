// What may be known of a game beyond its rules. Each theory is one ability, and owns its caches.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "games/verdict.hpp"
#include "heaps/period.hpp"
#include "model/explanation.hpp"
#include "model/notation.hpp"
#include "search/searcher.hpp"
#include "values/partizan/forms.hpp"

namespace nimber {

using RulesPointer = std::shared_ptr<const Ruleset>;
using NotationPointer = std::shared_ptr<const Notation>;

/// The Grundy values of single states. Only `value` is required; the defaults of the rest scan the moves.
class ValueTheory {
 public:
  ValueTheory(RulesPointer rules, Budget& budget) : rules_(std::move(rules)), budget_(budget) {}
  virtual ~ValueTheory() = default;

  virtual Integer value(StateView state) = 0;
  Integer value_after(const Move& move);

  /// Counts and lists the moves that leave the target value, in the order of the rules.
  virtual void find_moves(StateView state, const Integer& target, MoveTally& tally);

  virtual void explain(const StateList& states, const Notation& notation, Explanation& out);

 protected:
  RulesPointer rules_;
  Budget& budget_;

 private:
  void explain_by_options(StateView state, const Notation& notation, Explanation& out);
};

/// A theorem that the mover loses at the Beatty pairs that differ by multiples of `step`, but for exceptions.
struct PairTheorem {
  std::int64_t step;
  /// The pairs at which the theorem's rule gives the wrong winner.
  std::vector<std::array<std::int64_t, 2>> exceptions;
  std::string_view name;
};

/// Decides who wins a position of this game alone, without Grundy values.
class WinnerTheory {
 public:
  explicit WinnerTheory(Budget& budget) : budget_(budget) {}
  virtual ~WinnerTheory() = default;

  /// The other functions are called only for positions that are covered.
  [[nodiscard]] virtual bool covers(const StateList& states, bool misere) const = 0;
  virtual Winner winner(const StateList& states, bool misere) = 0;

  /// The winning moves of a position that the mover wins.
  virtual void add_moves(const StateList& states, bool misere, MoveTally& tally) = 0;
  /// The steps that may go into the value of a won position in normal play, when nobody asked for that value.
  /// Empty if no effort would find it.
  [[nodiscard]] virtual std::optional<Steps> steps_for_value(const StateList& /*states*/) const {
    return std::nullopt;
  }
  virtual void explain(const StateList& states, bool misere, Explanation& out) = 0;

  // The period of misere winners, if one is proved. The proof may compute the heaps up to `last`.
  virtual std::optional<ProvedPeriod> misere_period(std::size_t /*last*/) { return std::nullopt; }
  [[nodiscard]] virtual std::optional<PairTheorem> losing_pairs(bool /*misere*/) const {
    return std::nullopt;
  }

 protected:
  Budget& budget_;
};

/// Short cuts for a whole table.
class TableTheory {
 public:
  virtual ~TableTheory() = default;

  /// Says that values up to this coordinate will be asked for. Throws at once if they cannot fit.
  virtual void prepare(const Integer& /*last*/) {}

  /// Writes the values of the cells from `first` on, along the last axis. False if it has no quick way.
  virtual bool fill(WordSpan /*first*/, std::span<std::int64_t> /*values*/) { return false; }

  /// Visits the losing cells in order, with each axis from `from` to `to`. False if it has no quick way.
  virtual bool each_losing(Word /*from*/, Word /*to*/, bool /*misere*/,
                           absl::FunctionRef<void(WordSpan)> /*visit*/) {
    return false;
  }
};

/// What a partizan game knows beyond its moves. It is made for one store of forms.
class FormTheory {
 public:
  explicit FormTheory(Forms& forms) : forms_(forms) {}
  virtual ~FormTheory() = default;

  /// Empty if the form must be computed from those of the options.
  virtual std::optional<Form> form(StateView /*state*/) { return std::nullopt; }

  /// Whether `side`, moving first, wins the sum of the state and `beside`. Empty if the theory cannot tell.
  virtual std::optional<bool> wins_first(Side /*side*/, StateView /*state*/, Form /*beside*/) {
    return std::nullopt;
  }

 protected:
  Forms& forms_;
};

/// Whether play from a state can come back to a position. If so, the state has no plain value.
using CycleTheory = std::function<bool(StateView)>;

/// Names a part of the rules that matters on the way to `reach`, but is never used with numbers up to `seen`;
/// empty if there is none. A law that is fitted on the small numbers knows nothing of that part.
using IdlePartFinder = std::function<std::string(std::int64_t seen, NumberSpan reach)>;

/// The values that a search finds.
std::shared_ptr<ValueTheory> searched_values(RulesPointer rules, std::shared_ptr<Searcher> search,
                                             Budget& budget);

/// Finds cycles by an exhaustive search for the quantity. `on_cycle` is called for each, and throws if the
/// game must have none.
CycleTheory searched_cycles(std::shared_ptr<Searcher> search, Quantity quantity,
                            std::function<void(const CycleError&)> on_cycle);
/// The same for a partizan game, where one player may make several moves in a row.
CycleTheory walked_cycles(RulesPointer rules, std::function<void(const CycleError&)> on_cycle,
                          Budget& budget);

}  // namespace nimber

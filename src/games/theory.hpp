// What may be known of a game beyond its rules. Each theory is one ability, and owns its caches.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "games/verdict.hpp"
#include "model/explanation.hpp"
#include "model/notation.hpp"
#include "search/searcher.hpp"

namespace nimber {

using RulesPointer = std::shared_ptr<const Ruleset>;
using NotationPointer = std::shared_ptr<const Notation>;

/// The Grundy values of single states. All but `value` has a default that goes through the moves.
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

/// Who wins a position that holds nothing but this game, by a way that needs no values.
class WinnerTheory {
 public:
  explicit WinnerTheory(Budget& budget) : budget_(budget) {}
  virtual ~WinnerTheory() = default;

  /// The others are asked only about what is covered.
  [[nodiscard]] virtual bool covers(const StateList& states, bool misere) const = 0;
  virtual Winner winner(const StateList& states, bool misere) = 0;

  /// Sets the winner and the winning moves, and the value if that is cheap.
  virtual void decide(const StateList& states, bool misere, Verdict& verdict) = 0;

  virtual void explain(const StateList& states, bool misere, Explanation& out) = 0;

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

  /// For a grid with exactly one losing cell in each row: that cell's column.
  [[nodiscard]] virtual std::optional<Integer> losing_column(const Integer& /*row*/, bool /*misere*/) const {
    return std::nullopt;
  }
};

/// Whether play from a state can come back to a position. If so, the state has no plain value.
using CycleTheory = std::function<bool(StateView)>;

/// The values that a search finds.
std::shared_ptr<ValueTheory> searched_values(RulesPointer rules, std::shared_ptr<Searcher> search,
                                             Budget& budget);

/// The cycles that a search for the quantity meets when it sees every move.
/// `on_cycle` hears of each, and throws if the game must have none.
CycleTheory searched_cycles(std::shared_ptr<Searcher> search, Quantity quantity,
                            std::function<void(const CycleError&)> on_cycle);

}  // namespace nimber

// The search as the rest of nimber sees it: one virtual call for each question, and none for a move.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <set>

#include "model/ruleset.hpp"
#include "model/word_states.hpp"

namespace nimber {

/// What a search computes for each state.
struct Goal {
  /// A goal of normal play whose search is sure to meet any cycle.
  static Goal exhaustive(Quantity quantity) { return {quantity, false, quantity == Quantity::winner}; }

  /// How long play lasts if the winner hurries and the loser stalls. Its cell is a score: the higher, the
  /// sooner the mover wins or the later the mover loses.
  static Goal fastest_win(bool misere) { return {Quantity::winner, misere, true, true}; }

  [[nodiscard]] Cell cell(Word code) const { return {counts_moves ? Quantity::score : quantity, code}; }

  Quantity quantity = Quantity::value;
  bool misere = false;
  /// A search for the winner stops at the first move that wins, and so may miss a cycle. This makes it go on.
  bool sees_every_move = false;
  bool counts_moves = false;

  friend auto operator<=>(const Goal&, const Goal&) = default;
};

/// Play came back to a state, so the goal is not defined by recursion.
class CycleError : public RuleError {
 public:
  using RuleError::RuleError;
};

[[noreturn, gnu::cold]] void throw_cycle(std::string_view state);

/// A Search for one goal, whatever its space and store.
class GoalSearch {
 public:
  virtual ~GoalSearch() = default;

  /// The code of the state's cell.
  virtual Word evaluate(StateView state) = 0;
  /// Whether the states' values have this xor. That may take less work than to find the values.
  virtual bool adds_up_to(const States& states, Word total) {
    for (const State& state : states) total ^= evaluate(state);
    return total == 0;
  }
  /// The code, if the state has been solved already.
  virtual std::optional<Word> known(StateView state) = 0;
  virtual void prepare(std::int64_t /*last*/) {}
  [[nodiscard]] virtual std::uint64_t states_solved() const = 0;
  /// Adds a sentence for each unusual way in which it has worked.
  virtual void add_remarks(std::set<std::string>& /*remarks*/) const {}
};

/// Searches single states of an impartial game, and remembers all that it finds.
class Searcher {
 public:
  using Maker = std::function<std::unique_ptr<GoalSearch>(Goal)>;

  explicit Searcher(Maker make) : make_(std::move(make)) {}

  /// Only values are defined for a game that splits. Throws CycleError if it meets a cycle.
  Cell evaluate(Goal goal, StateView state) { return goal.cell(search_for(goal).evaluate(state)); }

  bool has_value(const States& sum, Word value) {
    return search_for({Quantity::value}).adds_up_to(sum, value);
  }

  /// Whether the state has been solved already, as a loss.
  bool knows_loss(Goal goal, StateView state);

  /// Gives back the memory of all that was found.
  void forget() { searches_.clear(); }

  /// Says that states with all numbers up to `last` will be asked for.
  void prepare(std::int64_t last);

  [[nodiscard]] std::uint64_t states_solved(Goal goal) { return search_for(goal).states_solved(); }
  [[nodiscard]] std::set<std::string> remarks() const;

 private:
  GoalSearch& search_for(Goal goal);

  Maker make_;
  std::map<Goal, std::unique_ptr<GoalSearch>> searches_;
  std::int64_t prepared_ = 0;
};

/// For any rules, with numbers of any size.
std::shared_ptr<Searcher> make_general_searcher(std::shared_ptr<const Ruleset> rules, Budget& budget);

}  // namespace nimber

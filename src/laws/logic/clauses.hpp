// Whether clauses about bounds on sums can all hold in whole numbers. It learns a clause from each conflict,
// as SAT solvers do, and asks the simplex method about the bounds that it has chosen.
#pragma once

#include <map>
#include <set>

#include "laws/logic/simplex.hpp"

namespace nimber::logic {

class Clauses {
 public:
  /// Twice the number of a switch, plus 1 for its negation. Switch 0 is always on.
  using Literal = int;
  static constexpr Literal kTrue = 0;
  static constexpr int kNoTag = -1;

  explicit Clauses(Budget& budget, std::uint64_t seed = 1);

  Literal add_switch();
  Simplex::Variable add_number() { return simplex_.add_variable(); }
  Literal at_most(Simplex::Sum sum, Integer bound);
  void add(std::vector<Literal> literals, int tag = kNoTag);

  bool can_hold(std::span<const Literal> assumed);

  // After it has said yes:
  [[nodiscard]] bool holds(Literal literal) const { return values_[literal] > 0; }
  [[nodiscard]] Integer value_of(Simplex::Variable number) const { return simplex_.floor_of(number); }
  /// After it has said no, with nothing assumed: the tags of the clauses that this rests on.
  [[nodiscard]] std::set<int> tags_used() const;

 private:
  using ClauseId = int;
  static constexpr ClauseId kNoClause = -1;

  struct Clause {
    /// The first two are watched.
    std::vector<Literal> literals;
    int tag = kNoTag;
    std::vector<ClauseId> learnt_from{};
  };
  struct Switch {
    /// If it says that this variable is at most this number.
    std::optional<std::pair<Simplex::Variable, Integer>> bound{};
    std::size_t level = 0;
    ClauseId reason = kNoClause;
    bool was_on = false;
    /// When it was last in a conflict. The latest are decided first.
    std::size_t turn = 0;
  };
  struct Level {
    std::size_t trail;
    std::size_t bounds;
  };

  ClauseId keep(Clause clause);
  void assign(Literal literal, ClauseId reason);
  void go_back(std::size_t level);
  ClauseId propagate();
  ClauseId propagate_clauses(Literal failed);
  void learn(ClauseId conflict);
  void bump(std::size_t own);
  std::optional<Literal> next_decision();

  Budget& budget_;
  Simplex simplex_;
  std::map<Simplex::Sum, Simplex::Variable> sums_;
  std::map<std::pair<Simplex::Variable, Integer>, Literal> bounds_;
  std::vector<Clause> clauses_;
  std::vector<Switch> switches_;
  /// By literal: 1, -1, or 0 if it is open.
  std::vector<std::int8_t> values_;
  std::vector<std::vector<ClauseId>> watchers_;
  std::vector<Literal> trail_;
  std::size_t propagated_ = 0;
  std::vector<Level> levels_;
  /// The switch of each turn. None after `last_open_` is open.
  std::vector<std::size_t> turns_;
  std::size_t last_open_ = 0;
  ClauseId contradiction_ = kNoClause;
  Reservation memory_;
};

}  // namespace nimber::logic

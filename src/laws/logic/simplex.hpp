// Whether bounds on sums of variables can all hold, by the simplex method of Dutertre and de Moura (2006).
// All bounds are whole, so only the variables that the rows solve for ever have fractions. Sums far outnumber
// the caller's own variables, so a sum gets a row only while it is being brought within its bounds.
#pragma once

#include <optional>
#include <queue>

#include "core/budget.hpp"
#include "core/dice.hpp"
#include "core/integer_math.hpp"

namespace nimber::logic {

class Simplex {
 public:
  using Variable = std::size_t;
  /// By ascending variables. No factor is 0.
  using Sum = std::vector<std::pair<Variable, Integer>>;
  /// The caller's name for a bound.
  using Reason = int;

  Simplex(Budget& budget, std::uint64_t seed) : budget_(budget), dice_(seed) {}

  Variable add_variable();
  /// One that equals the sum, which has only variables from `add_variable`.
  Variable add_sum(const Sum& sum);

  // Each is false if the bounds cannot hold. `conflict` then has some that cannot.
  bool set_bound(Variable variable, bool is_upper, const Integer& number, Reason reason);
  bool check();

  /// `undo` takes back all bounds since.
  [[nodiscard]] std::size_t mark() const { return trail_.size(); }
  void undo(std::size_t mark);

  // These speak of the point that `check` has found.
  [[nodiscard]] Integer floor_of(Variable variable) const;
  [[nodiscard]] bool is_whole(Variable variable) const;
  /// A sum with a fraction, and its floor. Empty if the point is whole.
  std::optional<std::pair<Sum, Integer>> split();

  /// Moves a whole point about within the bounds, so that few numbers are equal by chance.
  void scatter();

  std::vector<Reason> conflict;

 private:
  struct Bound {
    Integer number;
    Reason reason;
  };
  /// The variable times the scale, which is positive, is this sum of free variables.
  struct Row {
    Integer scale = 1;
    Sum sum{};
  };
  struct Entry {
    /// Empty for one of the caller's own.
    Sum meaning{};
    /// The lower one, and the upper.
    std::array<std::optional<Bound>, 2> bounds{};
    bool is_free = false;
    bool is_doubtful = false;
    /// Of one of the caller's own that is not free.
    Row row{};
    /// Times the scale. That of a sum is kept only while the sum is free.
    Integer value{};
    /// The variables whose rows have it, and the sums that do.
    std::vector<Variable> column{};
    std::vector<Variable> sums{};
  };
  struct Change {
    Variable variable;
    bool is_upper;
    std::optional<Bound> before;
  };

  /// Over a positive scale.
  [[nodiscard]] std::pair<Integer, Integer> value_of(Variable variable) const;
  /// Whether it is too high, if it is out of bounds.
  [[nodiscard]] std::optional<bool> excess_of(Variable variable) const;
  [[nodiscard]] Row row_of(Variable variable) const;
  void doubt(Variable variable);
  void note_change(Variable own);
  std::optional<std::pair<Variable, bool>> first_excess();
  void set_row(Variable own, Row row);
  void move(Variable variable, const Integer& value);
  void pivot(Variable leaving, const Row& row, Variable entering, const Integer& value);

  Budget& budget_;
  std::vector<Entry> variables_;
  std::vector<Change> trail_;
  /// Those that may be out of bounds, the least first.
  std::priority_queue<Variable, std::vector<Variable>, std::greater<>> doubtful_;
  std::size_t splits_ = 0;
  Dice dice_;
};

}  // namespace nimber::logic

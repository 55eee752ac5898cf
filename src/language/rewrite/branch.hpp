// One way through the loops and tests of a rule, with one loop, the *run*, left open.
//
// Where a test, a `min` or a short loop can go several ways, a branch takes one, and narrows the run to where
// that way is right. So all that it computes is linear in the run's counter, and all branches of a rule
// together have each of its moves once.
#pragma once

#include "language/rewrite/algebra.hpp"

namespace nimber::rewrite {

/// The ways that a branch takes. They count up like the digits of a number.
class Decisions {
 public:
  /// One of 0 to count - 1.
  Word take(Word count);
  /// Goes on to the next branch. False if there is none.
  bool advance();

 private:
  std::vector<std::pair<Word, Word>> ways_;
  std::size_t taken_ = 0;
};

class Branch {
 public:
  /// Thrown where the branch turns out to have no moves.
  struct Empty {};
  /// Thrown where a division needs each run to be cut into so many, which take every so-manyth item.
  struct NeedsStride {
    Word stride;
  };

  Branch(Algebra& algebra, Decisions& decisions, Word stride)
      : algebra_(algebra), decisions_(decisions), stride_(stride) {}

  void enter(const Clause& clause);
  Linear linear(const Node& node);
  /// Narrows the branch to where the sum is not negative.
  void require(const Linear& sum);
  /// The clauses so far. If there is a run, the last is its loop.
  std::vector<Clause> finish();

  /// Null while there is no run.
  [[nodiscard]] const Node* counter() const { return counter_; }

 private:
  void enter_range(const Node& variable, const Node& range);
  void add_bound(const Linear& item, const Node& bound, bool is_upper);
  void close_run();
  const Node* end_of_run(bool is_last);
  void add_outer(Clause clause);
  void test_run_so_far();

  Linear linear_of_varying(const Node& node);
  Linear divided(const Node& node, Word divisor);
  const Node* opaque(const Node& node);
  [[nodiscard]] bool varies(const Node& node) const;
  [[nodiscard]] bool varies(const Linear& sum) const;
  bool holds(const Node& condition);
  bool compares(const Linear& left, Op test, const Node& right);
  bool is_natural(const Linear& sum);
  [[nodiscard]] bool implies(const Linear& sum) const;

  Algebra& algebra_;
  Decisions& decisions_;
  Word stride_;
  const Node* counter_ = nullptr;
  /// The clauses that come before the run.
  std::vector<Clause> outer_;
  /// What the rule's own variables stand for.
  std::map<const Node*, Linear> values_;
  /// Sums that are not negative. Those with the counter in them are the bounds of the run.
  std::vector<Linear> facts_;
  /// `outer_` tests that the run is not empty, by so many of the facts.
  std::size_t facts_tested_ = 0;
};

}  // namespace nimber::rewrite

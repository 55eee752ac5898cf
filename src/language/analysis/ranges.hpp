// What can be told of an expression without running it: how large its numbers can be, and whether it can
// fail. The bytecode drops checks by it, and an exported solution chooses its type of numbers.
#pragma once

#include <functional>
#include <map>

#include "language/form/bounds.hpp"
#include "language/form/program.hpp"

namespace nimber {

/// The items of a list that is written out in constants, laid out as a constant's are.
std::optional<Words> literal_items(const Node& node);

/// The type of numbers, and what the analysis has found out about it.
struct Width {
  [[nodiscard]] std::size_t bits() const { return is_wide ? 127 : 63; }
  [[nodiscard]] const Integer& most() const;
  [[nodiscard]] Bounds anything() const { return {-most(), most(), Bounds::kLongest}; }

  /// 128 bits in place of 64.
  bool is_wide = false;
  /// Some result may not fit, and so is checked.
  bool is_exceeded = false;
  /// A large number is factored by trial.
  bool is_slow = false;
};

class Ranges {
 public:
  explicit Ranges(Width& width) : width_(width) {}

  /// For a coordinate, a variable or an open parameter. Without this, it may be any number.
  void assume(const Node& leaf, Bounds bounds) { bounds_[&leaf] = std::move(bounds); }
  /// Gives the variables their bounds, and returns the most bindings that the clauses can have.
  Integer enter(std::span<const Clause> clauses);

  Bounds bounds_of(const Node& node);
  bool is_natural(const Node& node) { return bounds_of(node).low >= 0; }
  /// Whether the node's own operation may give a number that does not fit.
  bool may_overflow(const Node& node) { return bounds_of(node), overflowing_.contains(&node); }
  /// Whether the node cannot fail, so that it may be computed before it is known to be needed.
  bool is_total(const Node& node);

  /// The bounds of what a search may answer. Without this, it may be anything.
  std::function<Bounds(const Node& ask)> assumed_answer;

 private:
  Bounds compute(const Node& node);
  Bounds of_built_in(const Node& node);
  Bounds of_running_value(const Node& fold, const Integer& bindings);
  bool compute_is_total(const Node& node);
  bool is_index_of(const Node& index, const Node& list);

  Width& width_;
  std::map<const Node*, Bounds> bounds_;
  /// The nodes whose bounds have been computed, in order, so that a trial can be taken back.
  std::vector<const Node*> computed_;
  std::set<const Node*> overflowing_;
  std::map<const Node*, bool> total_;
  /// For each loop variable met so far, what it runs over.
  std::map<const Node*, const Node*> sources_;
  std::set<const Function*> open_functions_;
};

}  // namespace nimber

// What can be told of an expression without running it. It lets a solution be written more simply,
// and says how wide its numbers must be.
#pragma once

#include <map>
#include <set>

#include "core/integer_math.hpp"
#include "language/program.hpp"

namespace nimber::cpp {

/// The items of a list that is written out in constants, laid out as a constant's are.
std::optional<Words> literal_items(const Node& node);

/// The type of a solution's numbers, and what was found out about them while it was written.
struct Width {
  [[nodiscard]] std::size_t bits() const { return is_wide ? 127 : 63; }
  [[nodiscard]] Integer most() const { return power(2, bits()) - 1; }

  /// 128 bits in place of 64.
  bool is_wide = false;
  /// Some result may not fit, and so is checked.
  bool is_exceeded = false;
  /// A large number is factored by trial.
  bool is_slow = false;
};

/// An interval that holds all the numbers in a value.
struct Bounds {
  /// No longer list or loop would fit in memory or time.
  static constexpr Word kLongest = Word{1} << 40;

  [[nodiscard]] Integer size() const { return std::max(magnitude(low), magnitude(high)); }
  [[nodiscard]] Bounds with(const Bounds& other) const {
    return {std::min(low, other.low), std::max(high, other.high), std::max(length, other.length)};
  }
  bool operator==(const Bounds&) const = default;

  Integer low = 0;
  Integer high = 0;
  /// Of the longest list or range in it.
  Integer length = 0;
};

class NodeFacts {
 public:
  explicit NodeFacts(Width& width) : width_(width) {}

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

 private:
  Bounds bounds_of_number(const Node& node);
  Bounds bounds_of_other(const Node& node, const Integer& bindings);
  bool compute_is_total(const Node& node);
  bool is_index_of(const Node& index, const Node& list);

  Width& width_;
  std::map<const Node*, Bounds> bounds_;
  std::set<const Node*> overflowing_;
  std::map<const Node*, bool> total_;
  /// For each loop variable met so far, what it runs over.
  std::map<const Node*, const Node*> sources_;
};

}  // namespace nimber::cpp

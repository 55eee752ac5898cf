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

/// The type of a solution's numbers, and what the writing of it has shown.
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

/// Of all the numbers in a value.
struct Bounds {
  /// No list and no loop is longer, in any time or memory.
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
  /// Gives the variables their bounds, and says how often the clauses may come to their end.
  Integer enter(std::span<const Clause> clauses);
  Bounds bounds_of(const Node& node);
  /// It has no negative number in it.
  bool is_natural(const Node& node) { return bounds_of(node).low >= 0; }
  /// Its own operation may give a number that does not fit.
  bool may_overflow(const Node& node) { return bounds_of(node), overflowing_.contains(&node); }
  /// It has a value wherever its variables do, so it may be computed before it is known to be needed.
  bool is_total(const Node& node);

 private:
  Bounds bounds_of_number(const Node& node);
  Bounds bounds_of_other(const Node& node, const Integer& bindings);
  bool follows_total(const Node& node);
  bool is_index_of(const Node& index, const Node& list);

  Width& width_;
  std::map<const Node*, Bounds> bounds_;
  std::set<const Node*> overflowing_;
  std::map<const Node*, bool> total_;
  /// Of the loops that have been met.
  std::map<const Node*, const Node*> sources_;
};

}  // namespace nimber::cpp

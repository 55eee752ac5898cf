// What can be told of an expression without running it. It lets a solution be written more simply.
#pragma once

#include <map>
#include <set>

#include "language/program.hpp"

namespace nimber::cpp {

/// The node itself, or the value behind any names for it.
const Node& behind_names(const Node& node);

/// The items of a list that is written out in constants, laid out as a constant's are.
std::optional<Words> literal_items(const Node& node);

class NodeFacts {
 public:
  /// Says that a coordinate or a variable has no negative number in it.
  void assume_natural(const Node& leaf) { natural_[&leaf] = true; }

  /// It has no negative number in it.
  bool is_natural(const Node& node);
  /// It has a value wherever its variables do, so it may be computed before it is known to be needed.
  bool is_total(const Node& node);

 private:
  bool follows_natural(const Node& node);
  bool follows_total(const Node& node);
  bool is_index_of(const Node& index, const Node& list);

  std::map<const Node*, bool> natural_;
  std::map<const Node*, bool> total_;
  /// Of the loops that have been met.
  std::map<const Node*, const Node*> sources_;
};

}  // namespace nimber::cpp

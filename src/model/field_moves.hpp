// The moves of states that have lists or strings. They are known by what they leave.
#pragma once

#include <deque>
#include <map>

#include "core/budget.hpp"
#include "model/notation.hpp"

namespace nimber {

/// The label of every such move, which says nothing.
inline constexpr Wording kLeave{""};

/// Keeps moves in the order in which they come. Of two that leave the same states, the first stays, with
/// the larger gain.
class DistinctMoves {
 public:
  explicit DistinctMoves(Budget& budget) : budget_(budget), memory_(budget) {}

  void add(States after, Word gain);

  std::deque<Move> in_order;

 private:
  Budget& budget_;
  Reservation memory_;
  std::map<States, std::size_t> places_;
};

/// What has changed from one state to another, such as "take 2 from item 3". Empty if nothing short says it.
std::string change_in_words(StateView before, StateView after, const Vocabulary& vocabulary);

}  // namespace nimber

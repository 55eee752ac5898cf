// Moves in games on lists or strings. Such a move is identified by the states that it leaves.
#pragma once

#include <deque>
#include <map>

#include "core/budget.hpp"
#include "model/notation.hpp"

namespace nimber {

/// The empty label that all of these moves share.
inline constexpr Wording kLeave{""};

/// Collects moves in order. Those that leave the same states count once, with their largest gain.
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

/// The change between two states, such as "take 2 from item 3". Empty if it has no short description.
std::string change_in_words(StateView before, StateView after, const Vocabulary& vocabulary);

}  // namespace nimber

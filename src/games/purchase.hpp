// The purchase game of HDU 4701. The two purses always add up to the same sum at a given item, so the
// mover's own coins decide, and more coins never hurt: each item has a least number that wins there.
#pragma once

#include <cstddef>

#include "core/integer_math.hpp"

namespace nimber {

/// The walk from the last item that both purses together can reach, back to the first.
class PurchaseWalk {
 public:
  PurchaseWalk(View prices, const Integer& all_coins) : prices_(prices), left_(all_coins) {
    while (item_ < prices.size() && prices[item_] <= left_) left_ -= prices[item_++];
    needed_ = left_ + 1;
  }

  /// The mover buys the item and goes on, or stops and leaves the other player one coin short.
  void step_back() {
    const Integer& price = prices_[--item_];
    left_ += price;
    const Integer to_stop = left_ - needed_ + 1;
    needed_ += price;
    if (to_stop < needed_) needed_ = to_stop;
  }

  /// How many items are sold at this point.
  [[nodiscard]] std::size_t item() const { return item_; }
  /// The coins that both players hold together here.
  [[nodiscard]] const Integer& left() const { return left_; }
  /// The least number of coins with which the mover wins here.
  [[nodiscard]] const Integer& needed() const { return needed_; }

 private:
  View prices_;
  std::size_t item_ = 0;
  Integer left_;
  Integer needed_;
};

inline bool purchase_mover_wins(View prices, const Integer& own, const Integer& other) {
  PurchaseWalk walk(prices, own + other);
  while (walk.item() > 0) walk.step_back();
  return own >= walk.needed();
}

/// For each number of items, whether buying that many wins.
inline std::vector<bool> winning_purchases(View prices, const Integer& own, const Integer& other) {
  PurchaseWalk walk(prices, own + other);
  std::vector<bool> wins(walk.item() + 1);
  for (; walk.item() > 0; walk.step_back()) wins[walk.item()] = walk.left() >= other && other < walk.needed();
  return wins;
}

}  // namespace nimber

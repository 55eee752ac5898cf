// The purchase game of HDU 4701. The two purses always add up to the same sum at a given item, so the
// mover's own coins decide, and more coins never hurt: each item has a least number that wins there.
#pragma once

#include <cstddef>

#include "core/integer_math.hpp"

namespace nimber {

/// The walk from the last item that both purses together can reach, back to the first.
template <typename Number = Integer, typename Price = Integer>
class PurchaseWalk {
 public:
  PurchaseWalk(std::span<const Price> prices, const Price& all_coins)
      : prices_(prices), left_(as_number(all_coins)) {
    while (item_ < prices.size() && can_pay(prices[item_])) left_ -= as_number(prices[item_++]);
    needed_ = left_ + 1;
  }

  /// The mover buys the item and goes on, or stops and leaves the other player one coin short.
  void step_back() {
    const Number price = as_number(prices_[--item_]);
    left_ += price;
    needed_ = std::min<Number>(needed_ + price, left_ - needed_ + 1);
  }

  /// Goes back to the first item, and says what the mover needs there.
  Number finish() {
    while (item_ > 0) step_back();
    return needed_;
  }

  /// How many items are sold at this point.
  [[nodiscard]] std::size_t item() const { return item_; }
  /// The coins that both players hold together here.
  [[nodiscard]] const Number& left() const { return left_; }
  /// The least number of coins with which the mover wins here.
  [[nodiscard]] const Number& needed() const { return needed_; }

 private:
  [[nodiscard]] bool can_pay(const Price& price) const {
    if constexpr (!std::is_same_v<Number, Price>) {
      if (!is_word(price)) return false;
    }
    return as_number(price) <= left_;
  }

  static Number as_number(const Price& coins) {
    if constexpr (!std::is_same_v<Number, Price>) {
      return word(coins);
    } else {
      return coins;
    }
  }

  std::span<const Price> prices_;
  std::size_t item_ = 0;
  Number left_;
  Number needed_;
};

inline bool purchase_mover_wins(NumberSpan prices, const Integer& own, const Integer& other) {
  const Integer all_coins = own + other;
  if (is_word(all_coins)) return own >= PurchaseWalk<std::int64_t>(prices, all_coins).finish();
  return own >= PurchaseWalk<>(prices, all_coins).finish();
}

/// For each number of items, whether buying that many wins.
inline std::vector<bool> winning_purchases(NumberSpan prices, const Integer& own, const Integer& other) {
  PurchaseWalk<> walk(prices, own + other);
  std::vector<bool> wins(walk.item() + 1);
  for (; walk.item() > 0; walk.step_back()) wins[walk.item()] = walk.left() >= other && other < walk.needed();
  return wins;
}

}  // namespace nimber

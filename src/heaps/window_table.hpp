// A sequence in which each code follows from a window of those before it. A window that comes again proves a
// period, so the sequence is then known at any place.
#pragma once

#include <absl/functional/function_ref.h>

#include <bit>
#include <numeric>

#include "heaps/period.hpp"

namespace nimber {

class WindowTable {
 public:
  /// From the place `from` on, a code follows from the `window` before it by one rule for each remainder of
  /// the place by `stride`.
  struct Shape {
    std::size_t window;
    std::size_t from = 0;
    std::size_t stride = 1;
  };
  /// Gives the code at a place, once those before it are known.
  using Next = absl::FunctionRef<std::int64_t(std::size_t)>;

  WindowTable(Shape shape, Budget& budget) : shape_(shape), budget_(budget), codes_(&budget) {}

  std::int64_t at(const Integer& place, Next next) {
    while (!period_ && place >= codes_.size()) grow(next);
    return codes_[saturated_size(
        place < codes_.size() ? place : period_->preperiod + (place - period_->preperiod) % period_->length)];
  }

  /// The least. There is none if the codes are endlessly many, and then only a limit ends the search.
  Period period(Next next) {
    while (!period_) grow(next);
    return *period_;
  }

  std::int64_t operator[](std::size_t place) const { return codes_[place]; }
  [[nodiscard]] std::size_t size() const { return codes_.size(); }

 private:
  void grow(Next next) {
    codes_.push_back(next(codes_.size()));
    if (!std::has_single_bit(codes_.size()) || codes_.size() <= std::max(shape_.window, shape_.from)) return;
    const Period found = shortest_period(codes_, false, budget_);
    if (std::max(found.preperiod + shape_.window, shape_.from) + std::lcm(found.length, shape_.stride) <=
        codes_.size())
      period_ = found;
  }

  Shape shape_;
  Budget& budget_;
  std::pmr::vector<std::int64_t> codes_;
  std::optional<Period> period_;
};

}  // namespace nimber

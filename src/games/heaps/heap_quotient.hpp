// The misere quotient of a heap game. It grows a heap at a time, until the heaps' elements have a period.
//
// The theorem of Guy and Smith carries over (Plambeck and Siegel). If the elements repeat from heap n with
// period p up to heap 2n + 2p + t, where t is the longest take, they repeat for ever.
#pragma once

#include "heaps/period.hpp"
#include "model/move_tally.hpp"
#include "values/misere/quotient.hpp"

namespace nimber {

class HeapQuotient {
 public:
  HeapQuotient(HeapRule rule, Budget& budget) : rule_(std::move(rule)), budget_(budget) {}

  /// Extends the quotient to this heap, or throws LimitError.
  void reach(const Integer& heap);
  [[nodiscard]] bool has_reached(const Integer& heap) const {
    return period_ || (quotient_ && heap < quotient_->games());
  }
  /// Whether a period could be proved, so that heaps of any size may be in reach.
  [[nodiscard]] bool may_have_period() const;

  [[nodiscard]] const Quotient& quotient() { return quotient_ ? *quotient_ : quotient_.emplace(budget_); }
  [[nodiscard]] const std::optional<ProvedPeriod>& period() const { return period_; }

  /// A small heap that plays like this one in any sum. The heap must have been reached.
  [[nodiscard]] GameId representative(const Integer& heap) const;
  [[nodiscard]] Element element(const Integer& heap) const {
    return quotient_->monoid().images[representative(heap)];
  }

  /// Counts and lists the winning moves from a reached heap. `wins` gets the representatives of what is left.
  void add_moves(const Integer& heap, absl::FunctionRef<bool(const GameSum&)> wins, MoveTally& tally) const;

 private:
  void add_heap();
  void seek_period();
  void add_splits(const Integer& heap, const Integer& rest, absl::FunctionRef<bool(const GameSum&)> wins,
                  MoveTally& tally) const;

  HeapRule rule_;
  Budget& budget_;
  std::optional<Quotient> quotient_;
  std::optional<ProvedPeriod> period_;
  std::size_t next_look_ = 8;
};

}  // namespace nimber

// The Grundy sequence of a heap rule: a table that grows on demand, until a period is proved.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "heaps/kernels/kernel.hpp"
#include "heaps/period.hpp"
#include "model/move_tally.hpp"

namespace nimber {

class HeapSequence {
 public:
  /// Another kernel may fill the table with other numbers, such as misere winners, if the same proofs of
  /// periods hold for them.
  HeapSequence(HeapRule rule, Budget& budget, decltype(&make_kernel) kernel_maker = make_kernel)
      : rule_(std::move(rule)), budget_(budget), table_(budget), make_kernel_(kernel_maker) {}
  HeapSequence(const HeapSequence&) = delete;
  HeapSequence& operator=(const HeapSequence&) = delete;

  [[nodiscard]] const HeapRule& rule() const { return rule_; }
  [[nodiscard]] ValueTable& table() { return table_; }
  [[nodiscard]] const std::optional<ProvedPeriod>& period() const { return period_; }

  /// Computes values until their period is proved, or the table reaches this heap.
  const std::optional<ProvedPeriod>& seek_period(std::size_t last);

  /// Makes the values up to `heap` known, by table or by period. A LimitError says how far it got.
  void reach(const Integer& heap);

  /// Throws at once if no period is known and a table up to `heap` would not fit in memory.
  void require_room_for(const Integer& heap);

  /// Computes a fraction of a second's worth of further values, and tries a proof when one is due.
  void advance(std::size_t most_count = SIZE_MAX);

  Integer value(const Integer& heap);
  void fill(std::size_t first, std::span<std::int64_t> values);

  /// Called after each step of `advance`, when the table holds only checked values.
  std::function<void()> on_advance;

 private:
  HeapRule rule_;
  Budget& budget_;
  ValueTable table_;
  decltype(&make_kernel) make_kernel_;
  std::unique_ptr<Kernel> kernel_;
  std::optional<ProvedPeriod> period_;
  std::size_t next_proof_at_ = 64;
  std::size_t heaps_per_call_ = 64;
};

void find_heap_moves(HeapSequence& sequence, const Integer& heap, const Integer& target, MoveTally& tally,
                     Budget& budget);

}  // namespace nimber

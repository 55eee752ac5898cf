#include "heaps/heap_sequence.hpp"

#include "core/text.hpp"
#include "planner/tuning.hpp"

namespace nimber {

void HeapSequence::advance(std::size_t most_count) {
  if (table_.size() < next_proof_at_) {
    const std::size_t count = std::min({table_.size() + heaps_per_call_, next_proof_at_, most_count});
    const std::size_t first = table_.size();
    const Steps start = budget_.steps();
    if (!kernel_) kernel_ = make_kernel_(rule_, table_, budget_);
    // A kernel that was stopped halfway through a heap starts afresh.
    std::unique_ptr<Kernel> kernel = std::move(kernel_);
    kernel->extend(count);
    kernel_ = table_.size() >= count ? std::move(kernel) : make_plain_kernel(rule_, table_, budget_);
    const Steps steps = kernel_->steps_per_heap() * (table_.size() - first);
    const bool was_short = budget_.steps() - start + steps < tuning::kKernelCall;
    heaps_per_call_ = was_short ? std::min(2 * heaps_per_call_, table_.size() + 64) : heaps_per_call_ / 2 + 1;
    if (on_advance) on_advance();
    budget_.spend(steps);
  }
  if (table_.size() >= next_proof_at_) {
    period_ = prove_period(rule_, table_, budget_);
    next_proof_at_ = table_.size() + table_.size() / 4;
  }
}

const std::optional<ProvedPeriod>& HeapSequence::seek_period(std::size_t last) {
  while (!period_ && table_.size() <= last) advance();
  return period_;
}

void HeapSequence::reach(const Integer& heap) {
  if (period_ || heap < table_.size()) return;
  try {
    if (!has_period_theorem(rule_)) budget_.require_room(saturated_size(heap - table_.size()), 2);
    // Some room to spare, so that asking heap by heap does not restart the kernel for each.
    const std::size_t count = saturated_size(heap + std::min<Integer>(heap / 16, 4096) + 1);
    while (!period_ && heap >= table_.size()) advance(count);
  } catch (const LimitError& error) {
    const std::string progress = table_.size() == 0
                                     ? tr("no period is known, and its table is too long")
                                     : tr("no period is proved up to heap {}", table_.size() - 1);
    throw LimitError(make_kernel_ == make_kernel
                         ? tr("the value of heap {} is unknown: {}; {}", heap, progress, error.what())
                         : tr("the winner at heap {} is unknown: {}; {}", heap, progress, error.what()));
  }
}

void HeapSequence::require_room_for(const Integer& heap) {
  if (!period_ && heap >= table_.size())
    budget_.require_room(saturated_size(heap - table_.size()), table_.bytes_per_value());
}

Integer HeapSequence::value(const Integer& heap) {
  reach(heap);
  if (heap < table_.size() || !period_) return table_[saturated_size(heap)];
  const Integer into_period = heap - period_->preperiod;
  const Integer value = table_[period_->preperiod + saturated_size(into_period % period_->length)];
  return period_->saltus == 0 ? value : value + into_period / period_->length * period_->saltus;
}

void HeapSequence::fill(std::size_t first, std::span<std::int64_t> values) {
  reach(first + values.size() - 1);
  if (first + values.size() <= table_.size() || !period_) {
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = table_[first + i];
    return;
  }
  for (std::size_t i = 0; i < values.size(); ++i) {
    const bool repeats = i >= period_->length && first + i - period_->length >= period_->preperiod;
    values[i] = repeats ? values[i - period_->length] + period_->saltus : word(value(first + i));
  }
}

}  // namespace nimber

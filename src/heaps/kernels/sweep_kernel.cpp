// Subtraction games with many single takes, such as the squares. One heap reads the table all over,
// but a block of heaps reads a whole cache line for each take. A thread starts on a block before the
// blocks just below it are known, and adds the short takes when its turn comes.
#include <algorithm>
#include <cstring>

#include "core/parallel.hpp"
#include "heaps/kernels/kernel.hpp"
#include "heaps/kernels/pairs.hpp"

namespace nimber {
namespace {

constexpr std::size_t kBlock = 32;

class SweepKernel final : public Kernel {
 public:
  SweepKernel(const HeapRule& rule, ValueTable& table, Budget& budget)
      : take_list_(rule, budget), takes_(&budget), table_(table), budget_(budget) {}

  void extend(std::size_t count) override {
    if (!table_.is_narrow()) return;
    table_.reserve(count);
    while (table_.size() < count) {
      const std::size_t first = table_.size();
      Value* g = table_.data<Value>();
      for (; measured_ < first; ++measured_) largest_ = std::max(largest_, g[measured_]);
      // Each heap raises the largest value by one at most.
      const std::size_t length =
          std::clamp<std::size_t>((std::size_t{1} << 24) / (takes_.size() + 1), kBlock, 4096);
      const std::size_t end = std::min(count, first + length);
      if (largest_ + end - first > UINT16_MAX) return;
      list_takes_below(end);

      const unsigned workers =
          takes_.size() * (end - first) >= 1 << 19 ? std::min(budget_.threads(), kMostThreads) : 1;
      const std::size_t marks_each = (largest_ + end - first + 2) * kBlock;
      std::pmr::vector<std::uint8_t> marks(workers * marks_each, &budget_);
      Wavefront front(first);
      std::atomic<std::size_t> largest = largest_;
      run_in_parallel(workers, [&](unsigned worker) {
        for (std::size_t block = front.claim(kBlock); block < end; block = front.claim(kBlock)) {
          sweep(g, block, std::min(block + kBlock, end), front, largest, &marks[worker * marks_each]);
        }
      });
      table_.set_size(end);
      budget_.report("heaps", end);
      budget_.poll();
    }
  }

 private:
  void list_takes_below(std::size_t end) {
    const auto& ranges = take_list_.up_to(end);
    for (; listed_ranges_ < ranges.size(); ++listed_ranges_) {
      const WordTake& range = ranges[listed_ranges_];
      for (std::size_t take = range.least; take <= range.most; ++take) takes_.push_back(take);
    }
  }

  /// `reached[value * kBlock + i]` says that heap `block + i` has a move to that value.
  void sweep(Value* g, std::size_t block, std::size_t end, Wavefront& front,
             std::atomic<std::size_t>& largest, std::uint8_t* reached) const {
    const std::span<const std::size_t> takes = takes_;
    const auto far_end = std::ranges::upper_bound(takes, block);
    const auto far = std::min(far_end, std::ranges::lower_bound(takes, block + kBlock - front.finished()));
    for (auto take = far; take != far_end; ++take) {
      const Value* from = g + block - *take;
#pragma GCC unroll 32
      for (std::size_t i = 0; i < kBlock; ++i) reached[from[i] * kBlock + i] = 1;
    }
    front.wait_for_turn(block);
    for (std::size_t heap = block; heap < end; ++heap) {
      std::uint8_t* column = reached + heap - block;
      for (auto take = takes.begin(); take != far; ++take) column[g[heap - *take] * kBlock] = 1;
      for (auto take = far_end; take != takes.end() && *take <= heap; ++take)
        column[g[heap - *take] * kBlock] = 1;
      std::size_t value = 0;
      while (column[value * kBlock] != 0) ++value;
      g[heap] = static_cast<Value>(value);
      if (value > largest.load(std::memory_order_relaxed)) largest = value;
    }
    front.finish_below(block + kBlock);
    std::memset(reached, 0, (largest + 1) * kBlock);
  }

  TakeList take_list_;
  std::size_t listed_ranges_ = 0;
  std::pmr::vector<std::size_t> takes_;
  ValueTable& table_;
  Budget& budget_;
  std::size_t measured_ = 0;
  Value largest_ = 0;
};

}  // namespace

std::unique_ptr<Kernel> make_sweep_kernel(const HeapRule& rule, ValueTable& table, Budget& budget) {
  return std::make_unique<SweepKernel>(rule, table, budget);
}

}  // namespace nimber

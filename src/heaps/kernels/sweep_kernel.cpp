// Subtraction games with many single takes, such as the squares. One heap reads the table all over,
// but a block of heaps reads neighbouring values for each take, a vector at a time. A thread starts on
// a block before the blocks just below it are known, and adds the short takes when its turn comes.
#include <algorithm>

#include "core/parallel.hpp"
#include "heaps/kernels/kernel.hpp"
#include "heaps/kernels/reach.hpp"

namespace nimber {
namespace {

constexpr std::size_t kBlock = BlockReach::kHeaps;

class SweepKernel final : public Kernel {
 public:
  SweepKernel(const HeapRule& rule, ValueTable& table, Budget& budget)
      : take_list_(rule, budget), takes_(&budget), table_(table), budget_(budget) {}

  void extend(std::size_t count) override {
    for (; measured_ < table_.size(); ++measured_)
      largest_ = std::max<std::size_t>(largest_, table_[measured_]);
    table_.reserve(count);
    Crew crew;
    while (table_.size() < count && largest_ < BlockReach::kValues) {
      const std::size_t first = table_.size();
      const std::size_t length =
          std::clamp<std::size_t>((std::size_t{1} << 25) / (takes_.size() + 1), kBlock, first + kBlock);
      end_ = std::min(count, first + length);
      list_takes_below(end_);
      const bool is_worth_threads = takes_.size() >= 256 && takes_.size() * (end_ - first) >= 1 << 20;
      front_.run(crew, first, is_worth_threads ? std::min(budget_.threads(), kMostThreads) : 1,
                 [&](unsigned /*worker*/) {
                   for (std::size_t block = front_.claim(kBlock); block < end_; block = front_.claim(kBlock))
                     sweep(block);
                 });
      table_.commit(measured_ = end_);
    }
  }

  [[nodiscard]] Steps steps_per_heap() const override { return 1 + takes_.size() / 64; }

 private:
  void list_takes_below(std::size_t end) {
    const auto& ranges = take_list_.up_to(end);
    for (; listed_ranges_ < ranges.size(); ++listed_ranges_) {
      const WordTake& range = ranges[listed_ranges_];
      if (range.digit.bits == 0) continue;  // The mark of a long gap in a family.
      for (std::size_t take = range.least; take <= range.most; ++take) takes_.push_back(take);
    }
  }

  // A block that was claimed always ends its turn, or the next one would wait for ever.
  void sweep(std::size_t block) {
    auto* g = table_.data<Value>();
    const std::span<const std::size_t> takes = takes_;
    // The far takes are those that every heap of the block allows, and that lead to known heaps.
    const auto far_end = std::ranges::upper_bound(takes, block);
    const auto far = std::min(far_end, std::ranges::lower_bound(takes, block + kBlock - front_.finished()));
    BlockReach reach;
    if (const std::size_t largest = largest_; largest < BlockReach::kValues)
      reach.add(g + block, {far, far_end}, largest);

    front_.wait_for_turn(block);
    for (std::size_t heap = block; heap < std::min<std::size_t>(block + kBlock, end_); ++heap) {
      for (auto take = takes.begin(); take != far; ++take) reach.add(heap - block, g[heap - *take]);
      for (auto take = far_end; take != takes.end() && *take <= heap; ++take)
        reach.add(heap - block, g[heap - *take]);
      g[heap] = reach.least_unreached(heap - block);
      if (g[heap] > largest_) largest_ = g[heap];
      // This value is right, but too large for BlockReach, so the kernel stops after it.
      if (g[heap] == BlockReach::kValues) end_ = heap + 1;
    }
    front_.finish_below(block + kBlock);
  }

  Wavefront front_;
  TakeList take_list_;
  std::size_t listed_ranges_ = 0;
  std::pmr::vector<std::size_t> takes_;
  ValueTable& table_;
  Budget& budget_;
  std::size_t measured_ = 0;
  std::atomic<std::size_t> largest_ = 0;
  std::atomic<std::size_t> end_ = 0;
};

}  // namespace

std::unique_ptr<Kernel> make_sweep_kernel(const HeapRule& rule, ValueTable& table, Budget& budget) {
  return std::make_unique<SweepKernel>(rule, table, budget);
}

}  // namespace nimber

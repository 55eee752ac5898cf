// A range of takes reaches a window of earlier heaps. From one heap to the next, each window gains
// one value and loses one, so it is enough to count how often each value is within reach.
#include <bit>

#include "heaps/kernels/kernel.hpp"

namespace nimber {
namespace {

/// A multiset of values that finds its least missing one in a few word operations.
class ValueCounts {
 public:
  explicit ValueCounts(Budget& budget) : counts_(&budget), present_(&budget), full_words_(&budget) {
    make_room(0);
  }

  /// Values up to `largest` can then be counted without allocating.
  void make_room(std::size_t largest) {
    const std::size_t size = (largest / kGroup + 2) * kGroup;
    if (size <= counts_.size()) return;
    full_words_.resize(size / kGroup);
    present_.resize(size / 64);
    counts_.resize(size);
  }

  void add(std::size_t value) {
    if (counts_[value]++ == 0) toggle(value);
  }
  void remove(std::size_t value) {
    if (--counts_[value] == 0) toggle(value);
  }

  [[nodiscard]] std::size_t mex() const {
    std::size_t group = 0;
    while (~full_words_[group] == 0) ++group;
    const std::size_t word = 64 * group + static_cast<std::size_t>(std::countr_one(full_words_[group]));
    return 64 * word + static_cast<std::size_t>(std::countr_one(present_[word]));
  }

 private:
  static constexpr std::size_t kGroup = 4096;

  void toggle(std::size_t value) {
    std::uint64_t& word = present_[value / 64];
    const bool was_full = ~word == 0;
    word ^= std::uint64_t{1} << (value % 64);
    if (was_full || ~word == 0) full_words_[value / kGroup] ^= std::uint64_t{1} << (value / 64 % 64);
  }

  std::pmr::vector<std::size_t> counts_;
  std::pmr::vector<std::uint64_t> present_;
  std::pmr::vector<std::uint64_t> full_words_;
};

class WindowKernel final : public Kernel {
 public:
  WindowKernel(const HeapRule& rule, ValueTable& table, Budget& budget)
      : takes_(rule, budget), g_(table), budget_(budget), counts_(budget) {}

  // The counts start from heap 0, so the values that the table already has are walked once more.
  void extend(std::size_t count) override {
    while (g_.size() < count) {
      const auto& takes = takes_.up_to(heap_);
      budget_.report(translatable("heaps"), heap_);
      budget_.spend(takes.size() + 1);
      bool can_take_all = false;
      for (const auto& [least, most, digit] : takes) {
        can_take_all = can_take_all || (digit.leaves(0) && least <= heap_ && heap_ <= most);
        if (digit.leaves(1) && heap_ > least) counts_.add(g_[heap_ - least]);
        if (digit.leaves(1) && heap_ > most + 1) counts_.remove(g_[heap_ - most - 1]);
      }
      if (can_take_all) counts_.add(0);
      if (heap_ == g_.size()) g_.push_back(counts_.mex());
      if (can_take_all) counts_.remove(0);
      counts_.make_room(g_[heap_++]);
    }
  }

 private:
  TakeList takes_;
  ValueTable& g_;
  Budget& budget_;
  ValueCounts counts_;
  std::size_t heap_ = 0;
};

}  // namespace

std::unique_ptr<Kernel> make_window_kernel(const HeapRule& rule, ValueTable& table, Budget& budget) {
  return std::make_unique<WindowKernel>(rule, table, budget);
}

}  // namespace nimber

#include "heaps/kernels/kernel.hpp"

#include <climits>

namespace nimber {
namespace {

/// Whether the takes are many, and so scattered that counting by ranges gains nothing.
bool has_scattered_takes(const HeapRule& rule) {
  constexpr std::size_t kFewRanges = 64;
  if (rule.family) return true;
  if (!rule.tail.empty() || rule.listed.size() < kFewRanges) return false;
  Integer takes = 0;
  for (const Take& take : rule.listed) {
    if (take.digit.bits != Digit::kSubtract) return false;
    takes += take.most - take.least + 1;
  }
  return takes <= 8 * rule.listed.size();
}

}  // namespace

std::unique_ptr<Kernel> make_kernel(const HeapRule& rule, ValueTable& table, Budget& budget) {
  constexpr int kLongestSplitTake = 1 << 14;
  if (rule.most_parts() == 1) {
    return has_scattered_takes(rule) ? make_sweep_kernel(rule, table, budget)
                                     : make_window_kernel(rule, table, budget);
  }
  if (rule.most_parts() == 2 && rule.longest_take().value_or(INT_MAX) <= kLongestSplitTake) {
    return make_split_kernel(rule, table, budget);
  }
  return make_plain_kernel(rule, table, budget);
}

}  // namespace nimber

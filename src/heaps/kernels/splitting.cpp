#include "heaps/kernels/splitting.hpp"

#include <algorithm>

namespace nimber {

Splitting::Splitting(const HeapRule& rule) {
  for (const auto& [least, most, digit] : rule.listed) {
    longest_take = saturated_size(most);
    for (std::size_t take = saturated_size(least); take <= longest_take; ++take) {
      if (digit.leaves(1)) single_takes.push_back(take);
      if (digit.leaves(2)) splits.push_back({take, digit.unequal});
    }
  }
}

// Some values come from one of the takes only, so the takes go by turns, in stretches that double.
std::optional<Cut> Splitting::find(const Value* g, std::size_t heap, Value value, std::size_t first,
                                   std::size_t last) const {
  last = std::min(last, heap / 2);
  for (std::size_t length = splits.size() == 1 ? heap : 1024; first <= last; first += length, length *= 2) {
    for (const Split& split : splits) {
      const std::size_t end = std::min({first + length - 1, last, split.last_part(heap)});
      const std::size_t part = find_pair(g, heap - split.take, first, end + 1, value);
      if (part <= end) return Cut{&split, part};
    }
  }
  return std::nullopt;
}

}  // namespace nimber

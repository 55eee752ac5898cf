// Different takes from neighbouring heaps leave the same total to be split. So the values of a total's splits
// are marked once, by the first heap that leaves it, and the later heaps copy them.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include "heaps/kernels/kernel.hpp"

namespace nimber {

class SharedMarks {
 public:
  /// A total can be copied while this many more heaps are begun, besides one for each thread.
  static constexpr std::size_t kLongestDelay = 32;

  /// The splits whose smaller part is from `first` to before `end`.
  struct Parts {
    std::size_t first = 0;
    std::size_t end = 0;
  };

  explicit SharedMarks(Budget& budget) : budget_(budget), slots_(&budget) {}

  /// Nothing is kept before this has found room.
  void start_if_there_is_room() {
    constexpr std::size_t kSlots = kLongestDelay + kMostThreads;
    if (slots_.empty() && budget_.has_room(4 * kSlots, sizeof(Slot))) slots_.resize(kSlots);
  }

  void keep(std::size_t total, Parts parts, std::span<const std::uint8_t> reached) {
    if (slots_.empty() || reached.size() > kWidest) return;
    Slot& slot = slots_[total % slots_.size()];
    slot.total = total;
    slot.parts = parts;
    slot.width = reached.size();
    std::ranges::copy(reached, slot.reached.begin());
  }

  /// The heap that kept the total must be finished. Returns the parts that it added, all below `end`.
  Parts add_to(std::uint8_t* __restrict reached, std::size_t total, std::size_t end) const {
    if (slots_.empty()) return {};
    const Slot& slot = slots_[total % slots_.size()];
    if (slot.total != total || slot.parts.end > end) return {};
    for (std::size_t value = 0; value < slot.width; ++value) reached[value] |= slot.reached[value];
    return slot.parts;
  }

 private:
  static constexpr std::size_t kWidest = 4096;

  struct alignas(64) Slot {
    std::array<std::uint8_t, kWidest> reached{};
    std::size_t total = 0;
    Parts parts;
    std::size_t width = 0;
  };

  Budget& budget_;
  std::pmr::vector<Slot> slots_;
};

}  // namespace nimber

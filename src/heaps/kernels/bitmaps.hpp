// For each value, a bit for each recent heap that has it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include "core/zero_pages.hpp"
#include "heaps/kernels/splitting.hpp"

namespace nimber {

/// A Stretch has a bit for each of this many consecutive heaps. Its first heap is a multiple of 8.
constexpr std::size_t kStretchHeaps = 2048;
using Stretch = std::array<std::uint64_t, kStretchHeaps / 64>;

class Bitmaps {
 public:
  /// How far back a lookup may go, and how many heaps can be covered at once.
  static constexpr std::size_t kReach = std::size_t{1} << 16;
  static constexpr std::size_t kMostHeaps = std::size_t{1} << 16;
  /// An odd number of cache lines, so that the values do not compete for one cache set.
  static constexpr std::size_t kBytesPerValue = (kReach + 2 * kMostHeaps) / 8 + 192;

  /// Asks whether the heap some offset back has some value.
  struct Lookup {
    [[nodiscard]] int byte() const { return bit >> 3; }
    [[nodiscard]] int shift() const { return bit & 7; }

    std::int32_t bit;
  };

  Bitmaps(std::size_t width, Budget& budget)
      : pages_(width * kBytesPerValue, budget), counts_(width, &budget) {}

  /// Makes lookups work for the heaps from `first` to before `end`.
  void cover(const Value* g, std::size_t first, std::size_t end);
  void forget_from(const Value* g, std::size_t heap);

  [[nodiscard]] static Lookup lookup(std::size_t offset, Value value) {
    return {static_cast<std::int32_t>(8 * kBytesPerValue * value - offset)};
  }

  /// Removes from the stretch at `start` each heap for which a lookup holds. True if none is left.
  /// It is quickest if the lookups are sorted by their shifts.
  bool strike_out(std::span<const Lookup> lookups, std::size_t start, Stretch& heaps) const;

  void add_heaps_with(std::size_t value, std::size_t start, Stretch& heaps) const;

  /// How many of the heaps that were ever covered have the value.
  [[nodiscard]] std::size_t frequency(Value value) const { return counts_[value]; }
  [[nodiscard]] std::size_t heaps_covered() const { return covered_; }
  [[nodiscard]] std::size_t largest_value() const { return largest_; }

 private:
  /// Where the heap's bit is in the bitmap of value 0.
  [[nodiscard]] std::uint8_t* byte_of(std::size_t heap) const {
    return static_cast<std::uint8_t*>(pages_.data()) + (heap + kReach - origin_) / 8;
  }

  ZeroPages pages_;
  std::pmr::vector<std::size_t> counts_;
  std::size_t covered_ = 0;
  Value largest_ = 0;
  /// The heap that has bit number kReach. Bits are set from `begin_` to before `end_`.
  std::size_t origin_ = 0;
  std::size_t begin_ = 1;
  std::size_t end_ = 1;
};

}  // namespace nimber

// The values that each heap of a block reaches: a byte for each heap and each eight values.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "heaps/kernels/pairs.hpp"

namespace nimber {

class BlockReach {
 public:
  static constexpr std::size_t kHeaps = 64;
  /// For more values than this, vectors would cost more than marking values one by one.
  static constexpr std::size_t kValues = 1024;

  /// Adds `block[i - take]` for each heap i and each take. None of those values is above `largest`.
  void add(const Value* block, std::span<const std::size_t> takes, std::size_t largest);

  void add(std::size_t heap, Value value) {
    bits_[value / 8 * kHeaps + heap] |= static_cast<std::uint8_t>(1U << (value % 8));
  }

  [[nodiscard]] Value least_unreached(std::size_t heap) const {
    std::size_t eights = 0;
    while (bits_[eights * kHeaps + heap] == 0xFF) ++eights;
    return static_cast<Value>(8 * eights +
                              static_cast<std::size_t>(std::countr_one(bits_[eights * kHeaps + heap])));
  }

 private:
  alignas(64) std::array<std::uint8_t, (kValues / 8 + 1) * kHeaps> bits_{};
};

}  // namespace nimber

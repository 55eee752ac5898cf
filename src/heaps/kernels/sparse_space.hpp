// In many games a mask colours the values so that nearly all heaps have an odd number of mask bits:
// those are common, and the others rare. Two common heaps xor to a rare value, so only a split with a
// rare part reaches a common value. In some games the heap's parity counts as one more mask bit.
#pragma once

#include <cstddef>
#include <memory_resource>
#include <vector>

#include "core/budget.hpp"
#include "heaps/kernels/splitting.hpp"

namespace nimber {

struct Colouring {
  [[nodiscard]] bool is_common(std::size_t value, std::size_t heap) const {
    return ((static_cast<std::size_t>(__builtin_parityl(value & mask)) ^ ((heap + shift) & by_parity)) & 1) !=
           0;
  }

  /// The value without the lowest mask bit. Codes number the common values in order, and keep xors.
  [[nodiscard]] std::size_t code_of(std::size_t value) const {
    return (value & low_bits()) | ((value >> 1) & ~low_bits());
  }
  [[nodiscard]] Value common_value(std::size_t code, std::size_t heap) const {
    const std::size_t value = (code & low_bits()) | ((code & ~low_bits()) << 1);
    return static_cast<Value>(is_common(value, heap) ? value : value + low_bits() + 1);
  }

  [[nodiscard]] std::size_t low_bits() const { return ~mask & (mask - 1); }
  friend bool operator==(const Colouring&, const Colouring&) = default;

  std::size_t width = 2;  ///< A power of two above every value.
  std::size_t mask = 1;
  std::size_t by_parity = 0;
  /// Makes the parities of a split's parts add up to the heap's.
  std::size_t shift = 0;
};

/// The best colouring of a growing table, and its rare heaps.
class SparseSpace {
 public:
  SparseSpace(const Splitting& moves, Budget& budget);

  /// Takes in the values below `size`, and may change the colouring.
  void update(const Value* g, std::size_t size);

  /// As `update`, where the new values are known to be common.
  void skip_to(std::size_t size) { size_ = size; }

  [[nodiscard]] const Colouring& colouring() const { return colouring_; }

  /// False if too many heaps are rare to list them.
  [[nodiscard]] bool exists() const { return exists_; }
  [[nodiscard]] const std::pmr::vector<std::size_t>& rare_heaps() const { return rare_; }

 private:
  void choose_colouring(const Value* g);
  void list_rare_heaps(const Value* g, std::size_t first);

  Budget& budget_;
  bool parity_is_additive_;
  Colouring colouring_;
  std::pmr::vector<std::size_t> rare_;
  bool exists_ = false;
  std::size_t size_ = 1;
  /// The colouring is chosen again at this many rare heaps or, without a list of them, at this size.
  std::size_t next_choice_ = 0;
};

}  // namespace nimber

// The Grundy values of heaps 0, 1, 2, ...: two bytes each, and four once a value needs them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <string_view>

#include "core/budget.hpp"

namespace nimber {

class ValueTable {
 public:
  /// Vector kernels may read and write this many values past the capacity.
  static constexpr std::size_t kSlack = 256;

  explicit ValueTable(Budget& budget) : budget_(budget), memory_(budget) {}

  /// How many values are final. A kernel may keep unchecked values after them.
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t bytes_per_value() const { return width_; }
  [[nodiscard]] bool is_narrow() const { return width_ == sizeof(std::uint16_t); }

  std::uint32_t operator[](std::size_t heap) const {
    return is_narrow() ? data<std::uint16_t>()[heap] : data<std::uint32_t>()[heap];
  }

  /// The storage; the type must match `bytes_per_value`. Growth moves it.
  template <typename Value>
  [[nodiscard]] Value* data() const {
    return static_cast<Value*>(block_.get());
  }
  [[nodiscard]] std::string_view bytes() const { return {data<char>(), size_ * width_}; }

  void push_back(std::size_t value);
  void reserve(std::size_t count);
  void widen();

  /// Declares final the values that were written through `data`.
  void set_size(std::size_t size) { size_ = size; }

  /// The same, for a kernel: it also reports the progress, and may stop the work.
  void commit(std::size_t size) {
    set_size(size);
    budget_.report(translatable("heaps"), size);
    budget_.poll();
  }

 private:
  void reallocate(std::size_t capacity, std::size_t width);

  struct Free {
    void operator()(void* block) const { std::free(block); }
  };

  Budget& budget_;
  Reservation memory_;
  std::unique_ptr<void, Free> block_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
  std::size_t width_ = sizeof(std::uint16_t);
};

}  // namespace nimber

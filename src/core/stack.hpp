// A stack of plain items that may grow huge. Unlike a vector, it never holds two copies of itself:
// realloc moves a large block by remapping its pages.
#pragma once

#include <cstdlib>
#include <span>
#include <string>
#include <type_traits>

#include "core/budget.hpp"

namespace nimber {

template <typename T>
  requires std::is_trivially_copyable_v<T>
class Stack {
 public:
  explicit Stack(Budget& budget) : memory_(budget) {}
  Stack(const Stack&) = delete;
  Stack& operator=(const Stack&) = delete;
  ~Stack() { std::free(begin_); }

  void push(const T& item) {
    if (end_ == limit_) [[unlikely]]
      grow();
    *end_++ = item;
  }
  void pop(std::size_t count = 1) { end_ -= count; }

  T& top() { return end_[-1]; }
  std::span<T> top(std::size_t count) { return {end_ - count, count}; }
  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(end_ - begin_); }
  [[nodiscard]] bool empty() const { return end_ == begin_; }

 private:
  [[gnu::noinline]] void grow() {
    const std::size_t count = size();
    const std::size_t capacity = count + count / 8 + 256;
    memory_.resize(capacity * sizeof(T));
    void* block = std::realloc(begin_, capacity * sizeof(T));
    if (block == nullptr) throw LimitError(std::string(kOutOfMemory));
    begin_ = static_cast<T*>(block);
    end_ = begin_ + count;
    limit_ = begin_ + capacity;
  }

  Reservation memory_;
  T* begin_ = nullptr;
  T* end_ = nullptr;
  T* limit_ = nullptr;
};

}  // namespace nimber

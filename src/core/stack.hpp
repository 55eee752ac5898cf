// A stack of plain items that may grow huge. Unlike a vector, it never holds two copies of itself:
// realloc moves a large block by remapping its pages. Portable.
#pragma once

#include "core/meter.hpp"

namespace nimber {

template <typename T>
class Stack {
 public:
  explicit Stack(Meter& meter) : meter_(&meter) {}
  Stack(Stack&& other) noexcept
      : meter_(other.meter_), begin_(other.begin_), end_(other.end_), limit_(other.limit_) {
    other.begin_ = other.end_ = other.limit_ = nullptr;
  }
  ~Stack() { meter_->resize_block(begin_, capacity() * sizeof(T), 0); }

  /// Both must have one meter.
  void swap(Stack& other) noexcept {
    const auto exchange = [](T*& a, T*& b) {
      T* const kept = a;
      a = b;
      b = kept;
    };
    exchange(begin_, other.begin_);
    exchange(end_, other.end_);
    exchange(limit_, other.limit_);
  }

  void push(const T& item) { *extend(1) = item; }
  void pop(std::size_t count = 1) { end_ -= count; }
  void clear() { end_ = begin_; }

  /// Adds items that have no value yet, and gives the first.
  T* extend(std::size_t count) {
    if (count > static_cast<std::size_t>(limit_ - end_)) [[unlikely]]
      grow(count);
    return (end_ += count) - count;
  }

  /// For loops that must call nothing: they test `is_full` before each `push_in_room`.
  void make_room(std::size_t least) {
    if (least > static_cast<std::size_t>(limit_ - end_)) [[unlikely]]
      grow(least + size());
  }
  [[nodiscard]] bool is_full() const { return end_ == limit_; }
  void push_in_room(const T& item) { *end_++ = item; }

  T& top() { return end_[-1]; }
  T& operator[](std::size_t i) const { return begin_[i]; }
  [[nodiscard]] T* data() const { return begin_; }
  [[nodiscard]] T* begin() const { return begin_; }
  [[nodiscard]] T* end() const { return end_; }
  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(end_ - begin_); }
  [[nodiscard]] bool empty() const { return end_ == begin_; }

 private:
  [[nodiscard]] std::size_t capacity() const { return static_cast<std::size_t>(limit_ - begin_); }

  [[gnu::noinline]] void grow(std::size_t more) {
    const std::size_t count = size();
    const std::size_t wanted = count + more + count / 8 + (count < 256 ? count + 8 : 256);
    begin_ = static_cast<T*>(meter_->resize_block(begin_, capacity() * sizeof(T), wanted * sizeof(T)));
    end_ = begin_ + count;
    limit_ = begin_ + wanted;
  }

  Meter* meter_;
  T* begin_ = nullptr;
  T* end_ = nullptr;
  T* limit_ = nullptr;
};

}  // namespace nimber

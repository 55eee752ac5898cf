// A lazy sequence written as a coroutine: the part of C++23's std::generator that nimber needs.
// Reference and span parameters of the coroutine must outlive the sequence.
//
// GCC 12 destroys the members of an aggregate twice if that is built inside a co_yield. So no operand
// of co_yield may have braces or ?:, and a test checks that.
#pragma once

#include <coroutine>
#include <iterator>
#include <memory>
#include <utility>

namespace nimber {

template <typename T>
class Generator {
 public:
  struct promise_type {
    T* current = nullptr;

    Generator get_return_object() {
      return Generator(std::coroutine_handle<promise_type>::from_promise(*this));
    }
    std::suspend_always initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(T&& item) noexcept {
      current = std::addressof(item);
      return {};
    }
    void return_void() noexcept { current = nullptr; }
    void unhandled_exception() { throw; }
  };

  struct Iterator {
    Generator* source;
    T* item;

    T& operator*() const { return *item; }
    void operator++() { item = source->next(); }
    bool operator==(std::default_sentinel_t /*end*/) const { return item == nullptr; }
  };

  Generator(Generator&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  Generator& operator=(Generator other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Generator() {
    if (handle_) handle_.destroy();
  }

  /// The next item, or null at the end. It lives until the next call.
  T* next() {
    if (!handle_.done()) handle_.resume();
    return handle_.promise().current;
  }

  Iterator begin() { return {this, next()}; }
  std::default_sentinel_t end() { return {}; }

 private:
  explicit Generator(std::coroutine_handle<promise_type> handle) : handle_(handle) {}

  std::coroutine_handle<promise_type> handle_;
};

}  // namespace nimber

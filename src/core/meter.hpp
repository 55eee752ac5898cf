// The part of a Budget that portable code sees. Portable headers include nothing but each other and the
// fixed-width integers, since they are also compiled at run time, with a user's rules: see language/native.
#pragma once

#include <cstddef>
#include <cstdint>

namespace nimber {

class Meter {
 public:
  /// Accounts for about `steps` simple steps, and now and then polls.
  void spend(std::size_t steps = 1) {
    steps_ += steps;
    if (steps_ >= next_poll_) poll();
  }

  /// Calls the watcher, and throws LimitError if time is up.
  virtual void poll() = 0;
  virtual void report_positions(std::uint64_t done) = 0;

  /// As realloc, within the memory limit. A size of 0 frees the block.
  virtual void* resize_block(void* block, std::size_t old_bytes, std::size_t bytes) = 0;

 protected:
  ~Meter() = default;

  std::uint64_t steps_ = 0;
  std::uint64_t next_poll_ = 0;
};

}  // namespace nimber

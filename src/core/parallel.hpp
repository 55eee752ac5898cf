// Work on several threads.
#pragma once

#include <absl/functional/function_ref.h>

#include <atomic>
#include <cstddef>

namespace nimber {

/// Runs `work(0)` here and `work(1)`, `work(2)`, ... on other threads, and rethrows what any throws.
/// The system may refuse threads, so worker 0 must be able to finish the job alone.
void run_in_parallel(unsigned threads, absl::FunctionRef<void(unsigned worker)> work);

/// Hands out jobs that can start early, but can only end in order.
class Wavefront {
 public:
  explicit Wavefront(std::size_t first) : next_(first), finished_(first) {}

  /// The first of `count` jobs that are now the caller's.
  std::size_t claim(std::size_t count) { return next_.fetch_add(count, std::memory_order_relaxed); }

  /// The results of all jobs below this one can be read.
  [[nodiscard]] std::size_t finished() const { return finished_.load(std::memory_order_acquire); }

  void wait_for_turn(std::size_t job) const;
  void finish_below(std::size_t job) { finished_.store(job, std::memory_order_release); }

 private:
  alignas(64) std::atomic<std::size_t> next_;
  alignas(64) std::atomic<std::size_t> finished_;
};

}  // namespace nimber

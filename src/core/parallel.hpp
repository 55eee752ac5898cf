// Work on several threads.
#pragma once

#include <absl/functional/function_ref.h>

#include <atomic>
#include <chrono>
#include <cstddef>

namespace nimber {

/// Under a scheduler such as Slurm, a process may use fewer cores than the machine has.
unsigned usable_cores();

/// Runs `work(0)` here and `work(1)`, `work(2)`, ... on other threads, and rethrows what any throws.
/// The system may refuse threads, so worker 0 must be able to finish the job alone.
void run_in_parallel(unsigned threads, absl::FunctionRef<void(unsigned worker)> work);

/// Hands out jobs that can start early, but can only end in order.
class Wavefront {
 public:
  /// Runs workers that claim the jobs from `first` on. They must not throw.
  /// A thread without a core holds up all the others, so on a busy machine it uses just one.
  void run(std::size_t first, unsigned threads, absl::FunctionRef<void(unsigned worker)> work);

  /// The first of `count` jobs that are now the caller's.
  std::size_t claim(std::size_t count) { return next_.fetch_add(count, std::memory_order_relaxed); }

  /// The results of all jobs below this one can be read.
  [[nodiscard]] std::size_t finished() const { return finished_.load(std::memory_order_acquire); }

  void wait_for_turn(std::size_t job);
  void finish_below(std::size_t job) { finished_.store(job, std::memory_order_release); }

 private:
  using Clock = std::chrono::steady_clock;

  alignas(64) std::atomic<std::size_t> next_ = 0;
  alignas(64) std::atomic<std::size_t> finished_ = 0;
  /// How long other programs had the cores of waiting workers.
  alignas(64) std::atomic<Clock::rep> lost_ticks_ = 0;
  Clock::time_point alone_until_;
  unsigned cores_ = usable_cores();
};

}  // namespace nimber

// Work on several threads.
#pragma once

#include <absl/functional/function_ref.h>

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "core/budget.hpp"
#include "platform/machine.hpp"

namespace nimber {

/// A pool of threads. A forked process would lack them, so no Crew may outlive a call of the library.
class Crew {
 public:
  Crew() = default;
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew();

  /// Runs `work(0)` here and `work(1)`, `work(2)`, ... on other threads, and rethrows what any throws.
  /// Worker 0 must be able to finish the job alone: a thread that has not begun by then is not waited for.
  void run(unsigned threads, absl::FunctionRef<void(unsigned worker)> work);

 private:
  void help();

  std::mutex mutex_;
  std::condition_variable has_work_;
  std::condition_variable is_idle_;
  const absl::FunctionRef<void(unsigned)>* work_ = nullptr;
  unsigned next_worker_ = 0;
  unsigned end_worker_ = 0;
  unsigned working_ = 0;
  bool is_dismissed_ = false;
  std::exception_ptr error_;
  std::vector<std::thread> helpers_;
};

/// Hands out jobs that can start early, but can only end in order.
class Wavefront {
 public:
  /// Runs workers that claim the jobs from `first` on. They must not throw.
  /// A thread without a core holds up all the others, so on a busy machine it uses just one.
  void run(Crew& crew, std::size_t first, unsigned threads, absl::FunctionRef<void(unsigned worker)> work);

  /// The first of `count` jobs that are now the caller's.
  std::size_t claim(std::size_t count) { return next_.fetch_add(count, std::memory_order_relaxed); }

  /// The results of all jobs below this one can be read.
  [[nodiscard]] std::size_t finished() const { return finished_.load(std::memory_order_acquire); }

  void wait_for_turn(std::size_t job) const;
  void finish_below(std::size_t job) { finished_.store(job, std::memory_order_release); }

 private:
  alignas(64) std::atomic<std::size_t> next_ = 0;
  alignas(64) std::atomic<std::size_t> finished_ = 0;
  alignas(64) LoadGauge load_;
  [[maybe_unused]] unsigned cores_ = usable_cores();
};

}  // namespace nimber

#include "core/parallel.hpp"

#include <absl/cleanup/cleanup.h>
#include <sched.h>

#include <algorithm>
#include <ctime>
#include <system_error>

#include "core/machine_memory.hpp"
#include "core/voice.hpp"

namespace nimber {
namespace {

/// Of this thread, from an arbitrary start.
std::chrono::steady_clock::duration time_without_a_core() {
  timespec running{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &running);
  return std::chrono::steady_clock::now().time_since_epoch() - std::chrono::seconds(running.tv_sec) -
         std::chrono::nanoseconds(running.tv_nsec);
}

}  // namespace

unsigned usable_cores() {
  static const std::size_t kQuota = control_group_cores("");
  cpu_set_t allowed;
  const unsigned cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                             ? static_cast<unsigned>(CPU_COUNT(&allowed))
                             : std::thread::hardware_concurrency();
  return static_cast<unsigned>(std::clamp<std::size_t>(cores, 1, kQuota));
}

Crew::~Crew() {
  {
    const std::scoped_lock lock(mutex_);
    is_dismissed_ = true;
  }
  has_work_.notify_all();
  for (std::thread& helper : helpers_) helper.join();
}

void Crew::run(unsigned threads, absl::FunctionRef<void(unsigned)> work) {
  if (threads <= 1) return work(0);
  {
    const absl::Cleanup wait_for_helpers = [&] {
      std::unique_lock lock(mutex_);
      end_worker_ = 0;
      is_idle_.wait(lock, [&] { return working_ == 0; });
    };
    {
      const std::scoped_lock lock(mutex_);
      work_ = &work;
      next_worker_ = 1;
      end_worker_ = threads;
      error_ = nullptr;
    }
    has_work_.notify_all();
    try {
      while (helpers_.size() + 1 < threads) {
        helpers_.emplace_back([this, voice = Voice::current()] {
          const Voice::Scope scope(voice);
          help();
        });
      }
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads will do.
    }
    work(0);
  }
  if (error_) std::rethrow_exception(error_);
}

void Crew::help() {
  std::unique_lock lock(mutex_);
  for (;;) {
    has_work_.wait(lock, [&] { return is_dismissed_ || next_worker_ < end_worker_; });
    if (is_dismissed_) return;
    const unsigned worker = next_worker_++;
    ++working_;
    lock.unlock();
    std::exception_ptr error;
    try {
      (*work_)(worker);
    } catch (...) {
      error = std::current_exception();
    }
    lock.lock();
    if (error) error_ = std::move(error);
    if (--working_ == 0) is_idle_.notify_one();
  }
}

void Wavefront::run(Crew& crew, std::size_t first, unsigned threads, absl::FunctionRef<void(unsigned)> work) {
  next_ = finished_ = first;
  const Clock::time_point start = Clock::now();
  if (threads <= 1 || start < alone_until_) return work(0);
  std::atomic<Clock::rep> lost_ticks = 0;
  crew.run(std::min(threads, cores_), [&](unsigned worker) {
    const Clock::duration before = time_without_a_core();
    work(worker);
    lost_ticks += (time_without_a_core() - before).count();
  });
  const Clock::duration lost(lost_ticks);
  if (3 * lost > Clock::now() - start)
    alone_until_ = Clock::now() + std::min<Clock::duration>(32 * lost, std::chrono::seconds(2));
}

// A turn comes within microseconds, which is too soon to sleep.
void Wavefront::wait_for_turn(std::size_t job) const {
  for (unsigned spins = 0; finished() < job; ++spins) {
    if (spins >= 4096) std::this_thread::yield();
  }
}

}  // namespace nimber

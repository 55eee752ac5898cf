#include "core/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <future>
#include <system_error>
#include <thread>
#include <vector>

namespace nimber {

unsigned usable_cores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return static_cast<unsigned>(CPU_COUNT(&cores));
  return std::max(1U, std::thread::hardware_concurrency());
}

void run_in_parallel(unsigned threads, absl::FunctionRef<void(unsigned)> work) {
  std::vector<std::future<void>> helpers;
  for (unsigned worker = 1; worker < threads; ++worker) {
    try {
      helpers.push_back(std::async(std::launch::async, work, worker));
    } catch (const std::system_error&) {
      break;
    }
  }
  work(0);
  for (std::future<void>& helper : helpers) helper.get();
}

void Wavefront::run(std::size_t first, unsigned threads, absl::FunctionRef<void(unsigned)> work) {
  next_ = finished_ = first;
  lost_ticks_ = 0;
  const Clock::time_point start = Clock::now();
  run_in_parallel(start < alone_until_ ? 1 : std::min(threads, cores_), work);
  const Clock::duration lost(lost_ticks_);
  if (3 * lost > Clock::now() - start)
    alone_until_ = Clock::now() + std::min<Clock::duration>(32 * lost, std::chrono::seconds(2));
}

// A turn comes within microseconds, which is too soon to sleep.
void Wavefront::wait_for_turn(std::size_t job) {
  for (unsigned spins = 0; finished() < job; ++spins) {
    if (spins < 4096) continue;
    const Clock::time_point start = Clock::now();
    std::this_thread::yield();
    const Clock::duration away = Clock::now() - start;
    if (away > std::chrono::microseconds(500)) lost_ticks_ += away.count();
  }
}

}  // namespace nimber

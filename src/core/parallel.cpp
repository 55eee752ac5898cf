#include "core/parallel.hpp"

#include <future>
#include <system_error>
#include <thread>
#include <vector>

namespace nimber {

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

// A turn comes within microseconds, which is too soon to sleep, unless its thread has no core.
void Wavefront::wait_for_turn(std::size_t job) const {
  for (unsigned spins = 0; finished() < job; ++spins) {
    if (spins > 4096) std::this_thread::yield();
  }
}

}  // namespace nimber

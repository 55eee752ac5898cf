#include "core/budget.hpp"

#include <absl/cleanup/cleanup.h>
#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "core/parallel.hpp"

namespace nimber {
namespace {

struct OutOfSteps {};

/// Half of what the machine has, or of what `ulimit` leaves to this process.
std::size_t default_memory_limit() {
  auto bytes = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit limit{}; getrlimit(resource, &limit) == 0) bytes = std::min(bytes, limit.rlim_cur);
  }
  return bytes / 2;
}

}  // namespace

Budget::Budget(Limits limits, Watcher watcher)
    : limits_(limits),
      watcher_(std::move(watcher)),
      deadline_(limits.seconds > 0 ? limits.seconds : HUGE_VAL) {
  if (limits_.bytes == 0) limits_.bytes = default_memory_limit();
  if (limits_.threads == 0) limits_.threads = usable_cores();
}

void Budget::poll() {
  constexpr std::uint64_t kStepsBetweenPolls = 1 << 14;
  next_poll_ = std::min(steps_ + kStepsBetweenPolls, last_step_);
  if (steps_ >= last_step_) throw OutOfSteps{};
  if (watcher_) watcher_(progress_);
  if (seconds_left() <= 0) {
    throw LimitError(
        fmt::format("past the time limit of {} s ({} raises it)", limits_.seconds, limits_.time_option));
  }
}

bool Budget::finishes_within(std::uint64_t steps, absl::FunctionRef<void()> work) {
  const absl::Cleanup restore = [this, outer = last_step_] { last_step_ = outer; };
  last_step_ = std::min(last_step_, steps_ + steps);
  next_poll_ = std::min(next_poll_, last_step_);
  try {
    work();
    return true;
  } catch (const OutOfSteps&) {
    return false;
  }
}

void Budget::set_goal(std::string_view unit, std::uint64_t total) {
  progress_ = {unit, 0, total};
  goal_is_set_ = true;
}

void Budget::restart() {
  start_ = std::chrono::steady_clock::now();
  progress_ = {};
  goal_is_set_ = false;
}

double Budget::elapsed() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void Budget::require_room(std::size_t count, std::size_t size) const {
  if (has_room(count, size)) return;
  const std::string limit = limits_.bytes >= 1 << 20 ? fmt::format("{} MiB", limits_.bytes >> 20)
                                                     : fmt::format("{} bytes", limits_.bytes);
  throw LimitError(fmt::format("past the memory limit of {} ({} raises it)", limit, limits_.memory_option));
}

void Budget::acquire(std::size_t bytes) {
  require_room(bytes, 1);
  used_bytes_ += bytes;
}

void* Budget::do_allocate(std::size_t bytes, std::size_t alignment) {
  require_room(bytes, 1);
  void* block = ::operator new(bytes, std::align_val_t{alignment});
  used_bytes_ += bytes;
  return block;
}

void Budget::do_deallocate(void* block, std::size_t bytes, std::size_t alignment) {
  ::operator delete(block, std::align_val_t{alignment});
  release(bytes);
}

}  // namespace nimber

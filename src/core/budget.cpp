#include "core/budget.hpp"

#include <absl/cleanup/cleanup.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "platform/clock.hpp"
#include "platform/machine.hpp"

namespace nimber {
namespace {

// A sanitizer makes the program many times slower and larger, so the margins of the limits do not apply.
#ifdef NIMBER_SANITIZED
constexpr bool kIsSanitized = true;
#else
constexpr bool kIsSanitized = false;
#endif

// Fresh memory takes time to fill, and used memory to give back.
constexpr double kBytesFilledPerSecond = 1e9;
constexpr double kBytesFreedPerSecond = 3e9;
/// How far past the deadline a step may end that cannot be stopped.
constexpr double kLateSeconds = 0.15;

thread_local Budget* budget_in_scope = nullptr;
std::atomic<std::uint64_t> budgets_made = 0;

std::size_t large_block(const Limits& limits) { return std::max<std::size_t>(limits.bytes / 16, 1 << 20); }

/// The process may still hold freed memory. A large block on top of that could pass the limit before a poll.
void trim_heap_before(std::size_t bytes, const Limits& limits) {
  if (bytes > large_block(limits) && limits.is_whole_process && resident_memory() + bytes > limits.bytes)
    return_free_memory();
}

}  // namespace

Interval::Interval(double seconds) : seconds_(seconds) { begin_again(); }
void Interval::begin_again() { end_ = seconds_now() + seconds_; }

bool Interval::is_over() {
  if (seconds_now() < end_) return false;
  begin_again();
  return true;
}

bool LoadGauge::is_busy() const { return seconds_now() < busy_until_; }

// If the threads waited for a core during a third of the job, later jobs use one thread for a while.
void LoadGauge::watch_job(absl::FunctionRef<void()> job) {
  const double start = seconds_now();
  job();
  const double lost = static_cast<double>(nanoseconds_lost_.exchange(0)) / 1e9;
  if (3 * lost > seconds_now() - start) busy_until_ = seconds_now() + std::min(32 * lost, 2.0);
}

void LoadGauge::watch_thread(absl::FunctionRef<void()> part) {
  const double before = seconds_now() - seconds_on_core();
  part();
  nanoseconds_lost_ += std::llround(1e9 * (seconds_now() - seconds_on_core() - before));
}

Budget::Budget(Limits limits, Watcher watcher)
    : limits_(limits),
      watcher_(std::move(watcher)),
      start_(seconds_now()),
      deadline_(limits.seconds > 0 ? limits.seconds : HUGE_VAL),
      serial_(++budgets_made) {
  if (limits_.bytes == 0) limits_.bytes = allowed_memory() / 2;
  if (limits_.is_whole_process) map_blocks_from(large_block(limits_));
  limits_.threads = threads_that_fit(limits_.threads == 0 ? usable_cores() : limits_.threads);
}

// Big numbers may outlive their Scope, and then never release their bytes from the shared Budget.
Budget::~Budget() { release(used_bytes_); }

Budget::Scope::Scope(Budget& budget) : outer_(std::exchange(budget_in_scope, &budget)) {}
Budget::Scope::~Scope() { budget_in_scope = outer_; }
Budget* Budget::in_scope() { return budget_in_scope; }

Budget::Overtime::Overtime(Budget& budget, double seconds) : budget_(budget), outer_(budget.deadline_) {
  budget.deadline_ += kIsSanitized ? 100 * seconds : seconds;
}

void Budget::poll() {
  // Each poll that throws halves the steps to the next. So a loop that catches every error gains
  // at most two full intervals of work.
  steps_between_polls_ /= 2;
  next_poll_ = std::min(steps_ + steps_between_polls_, last_step_);
  if (steps_ >= last_step_) throw OutOfSteps{};
  if (watcher_) watcher_(progress_);
  const double now = elapsed();
  if (now >= deadline_) throw_past_time();
  // Memory takes time to give back, but only where it has been touched.
  const auto is_too_late = [&](std::size_t bytes) {
    return static_cast<double>(bytes) / kBytesFreedPerSecond > deadline_ - now + kLateSeconds;
  };
  if (is_too_late(used_bytes_) && is_too_late(resident_memory())) throw_past_time();
  if (now >= next_memory_check_) {
    next_memory_check_ = now + 0.002;
    (limits_.shared != nullptr ? limits_.shared : this)->require_process_to_fit();
  }
  steps_between_polls_ = kStepsBetweenPolls;
  next_poll_ = std::min(steps_ + kStepsBetweenPolls, last_step_);
}

bool Budget::is_out_of_time() const {
  if (seconds_left() > 0) return false;
  was_cut_short_ = true;
  return true;
}

void Budget::require_time(double seconds) const {
  if (seconds > kLateSeconds && seconds > seconds_left() + kLateSeconds) throw_past_time();
}

void Budget::require_process_to_fit() const {
  const auto fits = [&] { return resident_memory() <= limits_.bytes + limits_.bytes / 8 + (4 << 20); };
  if (!limits_.is_whole_process || kIsSanitized || fits()) return;
  return_free_memory();
  if (!fits()) throw_past_memory(false);
}

void Budget::throw_past_time() const {
  was_cut_short_ = true;
  throw LimitError(
      tr("past the time limit of {} s ({} raises it)", limits_.seconds, control("--time-limit")));
}

void Budget::throw_past_memory(bool is_shared) const {
  const std::string limit =
      limits_.bytes >= 1 << 20 ? fmt::format("{} MiB", limits_.bytes >> 20) : tr("{} bytes", limits_.bytes);
  const std::string_view option = control("--memory-limit");
  throw LimitError(
      is_shared ? tr("past the memory limit of {} that all requests share ({} raises it)", limit, option)
                : tr("past the memory limit of {} ({} raises it)", limit, option));
}

std::string Budget::note_on_cut() const {
  return tr("the work was cut short by the time limit of {} s ({} raises it)", limits_.seconds,
            control("--time-limit"));
}

bool Budget::finishes_within(Steps steps, absl::FunctionRef<void()> work) {
  const Steps outer = last_step_;
  const absl::Cleanup restore = [&] { last_step_ = outer; };
  if (steps != kNoEnd) last_step_ = std::min(outer, steps_ + steps);
  next_poll_ = std::min(next_poll_, last_step_);
  try {
    work();
    return true;
  } catch (const OutOfSteps&) {
    if (steps_ >= outer) throw;
    return false;
  }
}

void Budget::without_counting(absl::FunctionRef<void()> work) {
  const absl::Cleanup restore = [this, steps = steps_, last = std::exchange(last_step_, kNoEnd)] {
    next_poll_ = steps_ = steps;
    last_step_ = last;
  };
  work();
}

void Budget::set_goal(std::string_view unit, std::uint64_t total) {
  progress_ = {unit, 0, total};
  goal_is_set_ = true;
}

void Budget::restart() {
  start_ = seconds_now();
  was_cut_short_ = false;
  progress_ = {};
  next_memory_check_ = 0.005;
  goal_is_set_ = false;
}

double Budget::elapsed() const { return seconds_now() - start_; }

void Budget::require_room(std::size_t count, std::size_t size) const {
  if (count > own_room() / size) throw_past_memory(false);
  if (!has_room(count, size)) limits_.shared->throw_past_memory(true);
}

void Budget::acquire(std::size_t bytes) {
  require_room(bytes, 1);
  trim_heap_before(bytes, limits_);
  used_bytes_ += bytes;
  // Another request may have come between the test and the sum.
  const Budget* full = nullptr;
  for (Budget* outer = limits_.shared; outer != nullptr; outer = outer->limits_.shared) {
    if ((outer->used_bytes_ += bytes) > outer->limits_.bytes) full = outer;
  }
  if (full == nullptr) return;
  release(bytes);
  full->throw_past_memory(true);
}

void Budget::release(std::size_t bytes) noexcept {
  if (bytes == 0) return;
  used_bytes_ -= bytes;
  if (limits_.shared != nullptr) limits_.shared->release(bytes);
}

void* Budget::resize_block(void* block, std::size_t old_bytes, std::size_t bytes) {
  if (bytes == 0) {
    std::free(block);
    release(old_bytes);
    return nullptr;
  }
  acquire(bytes - old_bytes);
  absl::Cleanup give_back = [&] { release(bytes - old_bytes); };
  require_time(static_cast<double>(bytes - old_bytes) / kBytesFilledPerSecond);
  // realloc may have to copy the whole block.
  trim_heap_before(bytes, limits_);
  void* resized = std::realloc(block, bytes);
  if (resized == nullptr) throw LimitError(std::string(translated(kOutOfMemory)));
  std::move(give_back).Cancel();
  return resized;
}

void* Budget::do_allocate(std::size_t bytes, std::size_t alignment) {
  acquire(bytes);
  absl::Cleanup give_back = [&] { release(bytes); };
  require_time(static_cast<double>(bytes) / kBytesFilledPerSecond);
  void* block = ::operator new(bytes, std::align_val_t{alignment});
  std::move(give_back).Cancel();
  return block;
}

void Budget::do_deallocate(void* block, std::size_t bytes, std::size_t alignment) {
  ::operator delete(block, std::align_val_t{alignment});
  release(bytes);
}

std::optional<std::string> limit_met_by(absl::FunctionRef<void()> work) {
  try {
    work();
    return std::nullopt;
  } catch (const LimitError& error) {
    return error.what();
  } catch (const std::bad_alloc&) {
    return std::string(translated(kOutOfMemory));
  }
}

}  // namespace nimber

// The time, memory and threads that one request may use, and its reports of progress to the front end.
//
// Work is measured in steps, which are the same on every machine, and only steps decide what is tried. The
// clock can only end work, and the Budget then remembers that the answer was cut short.
#pragma once

#include <absl/functional/function_ref.h>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory_resource>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/locale.hpp"
#include "core/meter.hpp"
#include "nimber/errors.hpp"

namespace nimber {

class Budget;

using Steps = std::uint64_t;
constexpr Steps kNoEnd = UINT64_MAX;

struct Limits {
  double seconds = 10;    ///< 0 for none.
  std::size_t bytes = 0;  ///< 0 for half of what the process may have.
  unsigned threads = 0;   ///< 0 for one on each core.

  /// The process does nothing else, so memory that no Budget has counted is held to the limit too.
  bool is_whole_process = false;
  /// Another Budget, which all memory is also taken from. Many threads may share one.
  Budget* shared = nullptr;
  /// For tests: how long a rule file is interpreted before it is compiled. With 0, work waits for the
  /// compiler.
  std::optional<Steps> steps_to_interpret{};
  /// For tests: how long its rules are followed as written. With 0, a table is filled in whatever it costs.
  std::optional<Steps> steps_as_written{};
  /// For tests: how long a hashed search has one worker, and how long each round of two is.
  std::optional<Steps> steps_to_share{};
};

struct Progress {
  std::string_view unit;  ///< What is counted: "heaps", "positions". It is `translatable`.
  std::uint64_t done = 0;
  std::uint64_t total = 0;  ///< 0 if unknown.
};

/// What a front end's watcher throws to stop the work.
class Interrupted : public Error {
 public:
  Interrupted() : Error(tr("interrupted")) {}
};

/// Thrown to end the work of `Budget::finishes_within`. Any other handler must rethrow it.
struct OutOfSteps {};

/// For chores that are due every so often, such as saving. They must not change any answer.
class Interval {
 public:
  explicit Interval(double seconds);
  /// Also begins the next interval, if this one is over.
  bool is_over();
  void begin_again();

 private:
  double seconds_;
  double end_ = 0;
};

/// Tells when other programs keep the machine so busy that more threads would only wait for each other.
class LoadGauge {
 public:
  [[nodiscard]] bool is_busy() const;
  /// Runs a job, whose threads each hand their own part to `watch_thread`.
  void watch_job(absl::FunctionRef<void()> job);
  void watch_thread(absl::FunctionRef<void()> part);

 private:
  std::atomic<std::int64_t> nanoseconds_lost_ = 0;
  double busy_until_ = 0;
};

/// Containers that grow with the job allocate from the Budget, so it refuses before memory is taken.
/// Only allocation may be used from other threads.
class Budget final : public std::pmr::memory_resource, public Meter {
 public:
  /// Called many times a second during long work. It may throw.
  using Watcher = std::function<void(const Progress&)>;

  explicit Budget(Limits limits = {}, Watcher watcher = {});
  ~Budget() override;

  /// While it lives, this thread's big Integers spend from the Budget, which they cannot otherwise reach.
  class Scope {
   public:
    explicit Scope(Budget& budget);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

   private:
    Budget* outer_;
  };

  /// Null outside any Scope.
  static Budget* in_scope();
  /// Unique among all Budgets of the process, past and present.
  [[nodiscard]] std::uint64_t serial() const { return serial_; }

  void poll() override;
  void report_positions(std::uint64_t done) override { report(translatable("positions"), done); }
  void* resize_block(void* block, std::size_t old_bytes, std::size_t bytes) override;

  /// Throws at once if a step that cannot be stopped, and takes about this long, would end far too late.
  void require_time(double seconds) const;

  void report(std::string_view unit, std::uint64_t done) {
    if (!goal_is_set_ || unit == progress_.unit) progress_ = {unit, done, progress_.total};
  }

  /// Sets what the whole job counts and how far. Reports in other units are then dropped.
  void set_goal(std::string_view unit, std::uint64_t total);

  /// Begins the next request: a batch line, or a turn of play.
  void restart();

  /// Extends the time limit a little while it lives, so that what was found in time is also explained and
  /// written. A request may pass its limit by one second, and both amounts stay well within that.
  class Overtime {
   public:
    static constexpr double kToFinish = 0.35;
    static constexpr double kToWrite = 0.55;

    Overtime(Budget& budget, double seconds);
    Overtime(const Overtime&) = delete;
    Overtime& operator=(const Overtime&) = delete;
    ~Overtime() { budget_.deadline_ = outer_; }

   private:
    Budget& budget_;
    double outer_;
  };

  /// Runs the work, but gives up after about that many steps. Says whether the work was done.
  bool finishes_within(Steps steps, absl::FunctionRef<void()> work);
  /// Whether the steps are limited just now. If not, work may take a path whose steps vary, as threads do.
  [[nodiscard]] bool is_counting() const { return last_step_ != kNoEnd; }
  /// Runs work whose steps must not count, because another machine would not do it.
  void without_counting(absl::FunctionRef<void()> work);
  [[nodiscard]] Steps steps() const { return steps_; }

  /// In seconds; 0 for none.
  [[nodiscard]] double time_limit() const { return limits_.seconds; }
  /// Whoever asks will do less if it is, so the request then counts as cut short.
  [[nodiscard]] bool is_out_of_time() const;
  /// Whether the clock has ended any work of this request. Its answer must then say so.
  [[nodiscard]] bool was_cut_short() const { return was_cut_short_; }
  /// The note that says so.
  [[nodiscard]] std::string note_on_cut() const;

  /// As a fraction of the memory limit.
  [[nodiscard]] double memory_used() const {
    return static_cast<double>(used_bytes_) / static_cast<double>(limits_.bytes);
  }

  [[nodiscard]] std::size_t memory_limit() const { return limits_.bytes; }
  [[nodiscard]] bool is_whole_process() const { return limits_.is_whole_process; }
  [[nodiscard]] unsigned threads() const { return limits_.threads; }
  [[nodiscard]] std::optional<Steps> steps_to_interpret() const { return limits_.steps_to_interpret; }
  [[nodiscard]] std::optional<Steps> steps_as_written() const { return limits_.steps_as_written; }
  [[nodiscard]] std::optional<Steps> steps_to_share() const { return limits_.steps_to_share; }
  /// For another thread's Budget, which has no clock and takes its memory from this one.
  [[nodiscard]] Limits for_helper() {
    return {.seconds = 0,
            .bytes = limits_.bytes,
            .threads = 1,
            .shared = this,
            .steps_to_interpret = limits_.steps_to_interpret};
  }

  /// Whether `count` items of `size` bytes would still fit.
  [[nodiscard]] bool has_room(std::size_t count, std::size_t size) const {
    return count <= own_room() / size && (limits_.shared == nullptr || limits_.shared->has_room(count, size));
  }
  /// Throws LimitError unless `has_room`.
  void require_room(std::size_t count, std::size_t size) const;

  void acquire(std::size_t bytes);
  void release(std::size_t bytes) noexcept;

 private:
  static constexpr std::uint64_t kStepsBetweenPolls = 1 << 14;

  [[nodiscard]] std::size_t own_room() const {
    return limits_.bytes - std::min<std::size_t>(used_bytes_, limits_.bytes);
  }
  [[nodiscard]] double elapsed() const;
  [[nodiscard]] double seconds_left() const { return deadline_ - elapsed(); }
  [[noreturn]] void throw_past_time() const;
  [[noreturn]] void throw_past_memory(bool is_shared) const;
  void require_process_to_fit() const;
  void* do_allocate(std::size_t bytes, std::size_t alignment) override;
  void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override;
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
    return this == &other;
  }

  Limits limits_;
  Watcher watcher_;
  Progress progress_;
  bool goal_is_set_ = false;
  double start_;
  double deadline_;
  double next_memory_check_ = 0.005;
  std::uint64_t serial_;
  Steps last_step_ = kNoEnd;
  std::uint64_t steps_between_polls_ = kStepsBetweenPolls;
  mutable std::atomic<bool> was_cut_short_ = false;
  std::atomic<std::size_t> used_bytes_ = 0;
};

/// Holds a share of the Budget for memory that is allocated elsewhere.
class Reservation {
 public:
  explicit Reservation(Budget& budget) : budget_(&budget) {}
  Reservation(Reservation&& other) noexcept
      : budget_(other.budget_), bytes_(std::exchange(other.bytes_, 0)) {}
  Reservation& operator=(Reservation&&) = delete;
  ~Reservation() { budget_->release(bytes_); }

  void add(std::size_t bytes) {
    if (bytes == 0) return;
    budget_->acquire(bytes);
    bytes_ += bytes;
  }

  void resize(std::size_t bytes) {
    if (bytes >= bytes_) return add(bytes - bytes_);
    budget_->release(std::exchange(bytes_, bytes) - bytes);
  }

 private:
  Budget* budget_;
  std::size_t bytes_ = 0;
};

/// Runs the work, and gives the message of the limit that stopped it, if one did.
std::optional<std::string> limit_met_by(absl::FunctionRef<void()> work);

/// The message for memory that the system itself refused.
constexpr std::string_view kOutOfMemory =
    translatable("past the memory limit: the system has no more to give");

}  // namespace nimber

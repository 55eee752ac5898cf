#include "core/parallel.hpp"

#include <absl/cleanup/cleanup.h>

#include <algorithm>
#include <system_error>

namespace nimber {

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
        helpers_.emplace_back([this, locale = Locale::current()] {
          const Locale::Scope scope(locale);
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
  if (threads <= 1 || load_.is_busy()) return work(0);
  load_.watch_job([&] {
    crew.run(std::min(threads, cores_), [&](unsigned worker) { load_.watch_thread([&] { work(worker); }); });
  });
}

// A turn comes within microseconds, which is too soon to sleep.
void Wavefront::wait_for_turn(std::size_t job) const {
  for (unsigned spins = 0; finished() < job; ++spins) {
    if (spins >= 4096) std::this_thread::yield();
  }
}

}  // namespace nimber

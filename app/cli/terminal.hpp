// The process's streams and signals.
#pragma once

#include <chrono>
#include <string_view>

#include "core/budget.hpp"
#include "core/output.hpp"
#include "core/voice.hpp"

namespace nimber::cli {

class Terminal {
 public:
  Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal() { clear_progress(); }

  Output& out() { return out_; }
  void error(std::string_view message);
  void note(std::string_view message) { error(tr("note: {}", message)); }

  /// Draws the progress bar if standard error is a terminal, and throws Interrupted after a caught signal.
  Budget::Watcher watcher();

  /// From here on, Ctrl-C and SIGTERM unwind the work, so that it can save or clean up.
  static void catch_stop_signals();
  /// Ends the process by the signal that was caught, as its caller expects.
  static void pass_on_stop_signal();

  /// Whether the last write to standard output failed.
  [[nodiscard]] bool is_broken() const { return is_broken_; }

 private:
  using Clock = std::chrono::steady_clock;

  void draw(const Progress& progress);
  void clear_progress();

  Output out_;
  bool shows_progress_;
  bool is_drawn_ = false;
  bool is_broken_ = false;
  Clock::time_point next_draw_;
  // The rate is measured from here.
  Clock::time_point since_;
  Progress progress_since_;
  double rate_ = 0;
};

}  // namespace nimber::cli

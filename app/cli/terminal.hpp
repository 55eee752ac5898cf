// Output, messages and the progress bar.
#pragma once

#include <string_view>

#include "core/budget.hpp"
#include "core/locale.hpp"
#include "core/output.hpp"
#include "platform/terminal.hpp"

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

  /// Whether the last write to standard output failed.
  [[nodiscard]] bool is_broken() const { return is_broken_; }

 private:
  void draw(const Progress& progress);
  void clear_progress();

  Output out_;
  bool shows_progress_;
  bool is_drawn_ = false;
  bool is_broken_ = false;
  double next_draw_;
  // The rate is measured from here.
  double since_ = 0;
  Progress progress_since_;
  double rate_ = 0;
};

}  // namespace nimber::cli

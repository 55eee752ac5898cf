#include "cli/terminal.hpp"

#include <fmt/format.h>
#include <cstdio>

#include "core/files.hpp"
#include "platform/clock.hpp"

namespace nimber::cli {
namespace {

std::string rounded(double count) {
  if (count >= 1e9) return fmt::format("{:.2f}G", count / 1e9);
  if (count >= 1e6) return fmt::format("{:.1f}M", count / 1e6);
  return count >= 1e4 ? fmt::format("{:.0f}k", count / 1e3) : fmt::format("{:.0f}", count);
}

std::string duration(double seconds) {
  if (seconds >= 2 * 86400) return tr("{} days", rounded(seconds / 86400));
  if (seconds >= 2 * 3600) return tr("{:.1f} h", seconds / 3600);
  return seconds >= 120 ? tr("{:.0f} min", seconds / 60) : tr("{:.0f} s", seconds);
}

void write_error_stream(std::string_view text) {
  static_cast<void>(std::fwrite(text.data(), 1, text.size(), stderr));
}

}  // namespace

Terminal::Terminal()
    : out_([this](std::string_view text) {
        if (is_drawn_ && is_terminal(Stream::output)) clear_progress();
        is_broken_ = true;
        write_standard_output(text);
        is_broken_ = false;
      }),
      shows_progress_(is_terminal(Stream::errors)),
      next_draw_(seconds_now() + 0.5) {
  reset_signals();
}

void Terminal::error(std::string_view message) {
  clear_progress();
  write_error_stream(fmt::format("nimber: {}\n", message));
}

Budget::Watcher Terminal::watcher() {
  return [this](const Progress& progress) {
    if (has_caught_stop_signal()) throw Interrupted();
    if (shows_progress_ && progress.done > 0) draw(progress);
  };
}

void Terminal::draw(const Progress& progress) {
  constexpr std::size_t kBarWidth = 20;
  const double now = seconds_now();
  const double seconds = now - since_;
  const bool is_same_job = progress.unit == progress_since_.unit && progress.done >= progress_since_.done;
  if (is_same_job && seconds > 0.3)
    rate_ = static_cast<double>(progress.done - progress_since_.done) / seconds;
  if (!is_same_job || seconds > 10) {
    since_ = now;
    progress_since_ = progress;
  }
  if (now < next_draw_) return;
  next_draw_ = now + 0.1;

  std::string line = tr("{} {}, {}/s", rounded(static_cast<double>(progress.done)), translated(progress.unit),
                        rounded(rate_));
  if (progress.total >= progress.done) {
    const double share = static_cast<double>(progress.done) / static_cast<double>(progress.total);
    line = fmt::format("[{:<{}}] {:3.0f}%  {}", std::string(static_cast<std::size_t>(share * kBarWidth), '#'),
                       kBarWidth, 100 * share, line);
    if (rate_ > 0)
      line = tr("{}, {} left", line, duration(static_cast<double>(progress.total - progress.done) / rate_));
  }
  write_error_stream("\r" + line + "\x1b[K");
  is_drawn_ = true;
}

void Terminal::clear_progress() {
  if (std::exchange(is_drawn_, false)) write_error_stream("\r\x1b[K");
  next_draw_ = seconds_now() + 0.5;
}

}  // namespace nimber::cli

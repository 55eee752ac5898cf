#include "cli/terminal.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "core/files.hpp"

namespace nimber::cli {
namespace {

using namespace std::chrono_literals;

volatile std::sig_atomic_t stop_signal = 0;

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
        if (is_drawn_ && isatty(STDOUT_FILENO) == 1) clear_progress();
        is_broken_ = true;
        write_all(STDOUT_FILENO, text, translated("standard output"));
        is_broken_ = false;
      }),
      shows_progress_(isatty(STDERR_FILENO) == 1),
      next_draw_(Clock::now() + 500ms) {
  // A closed pipe or a full quota then shows as a failed write, with a message.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  // If it stayed ignored, nimber could not tell how its compiler ended.
  static_cast<void>(std::signal(SIGCHLD, SIG_DFL));
}

void Terminal::error(std::string_view message) {
  clear_progress();
  write_error_stream(fmt::format("nimber: {}\n", message));
}

Budget::Watcher Terminal::watcher() {
  return [this](const Progress& progress) {
    if (stop_signal != 0) throw Interrupted();
    if (shows_progress_ && progress.done > 0) draw(progress);
  };
}

void Terminal::catch_stop_signals() {
  struct sigaction action{};
  action.sa_handler = [](int signal) { stop_signal = signal; };
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // Under nohup the hangup stays ignored.
    struct sigaction before{};
    sigaction(signal, nullptr, &before);
    if (signal != SIGHUP || before.sa_handler != SIG_IGN) sigaction(signal, &action, nullptr);
  }
}

void Terminal::pass_on_stop_signal() {
  static_cast<void>(std::signal(stop_signal, SIG_DFL));
  static_cast<void>(std::raise(stop_signal));
}

void Terminal::draw(const Progress& progress) {
  constexpr std::size_t kBarWidth = 20;
  const Clock::time_point now = Clock::now();
  const double seconds = std::chrono::duration<double>(now - since_).count();
  const bool is_same_job = progress.unit == progress_since_.unit && progress.done >= progress_since_.done;
  if (is_same_job && seconds > 0.3)
    rate_ = static_cast<double>(progress.done - progress_since_.done) / seconds;
  if (!is_same_job || seconds > 10) {
    since_ = now;
    progress_since_ = progress;
  }
  if (now < next_draw_) return;
  next_draw_ = now + 100ms;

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
  next_draw_ = Clock::now() + 500ms;
}

}  // namespace nimber::cli

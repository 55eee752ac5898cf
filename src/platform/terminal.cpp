#include "platform/terminal.hpp"

#include <unistd.h>

#include <csignal>

#include "core/locale.hpp"
#include "platform/files.hpp"

namespace nimber {
namespace {

volatile std::sig_atomic_t stop_signal = 0;

}  // namespace

bool is_terminal(Stream stream) { return isatty(static_cast<int>(stream)) == 1; }
void write_standard_output(std::string_view text) {
  write_all(STDOUT_FILENO, text, translated("standard output"));
}

void reset_signals() {
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  static_cast<void>(std::signal(SIGCHLD, SIG_DFL));
}

bool has_caught_stop_signal() { return stop_signal != 0; }

void catch_stop_signals() {
  struct sigaction action{};
  action.sa_handler = [](int signal) { stop_signal = signal; };
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // Under nohup the hangup stays ignored.
    struct sigaction before{};
    sigaction(signal, nullptr, &before);
    if (signal != SIGHUP || before.sa_handler != SIG_IGN) sigaction(signal, &action, nullptr);
  }
}

void pass_on_stop_signal() {
  static_cast<void>(std::signal(stop_signal, SIG_DFL));
  static_cast<void>(std::raise(stop_signal));
}

}  // namespace nimber

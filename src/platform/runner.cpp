#include "platform/runner.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <fstream>
#include <iterator>
#include <set>

#include "core/files.hpp"
#include "core/text.hpp"
#include "platform/clock.hpp"
#include "platform/process.hpp"

namespace nimber {
namespace {

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0)
      throw InputError(tr("cannot make a pipe: {}", system_reason(errno)));
    reading = Descriptor(ends[0]);
    writing = Descriptor(ends[1]);
  }

  Descriptor reading;
  Descriptor writing;
};

std::set<pid_t> children() {
  std::ifstream list(fmt::format("/proc/self/task/{}/children", getpid()));
  return {std::istream_iterator<pid_t>(list), {}};
}

/// A program in a process group of its own. The destructor kills it and all that it started.
class Process {
 public:
  // Descendants that leave the group become children of this process when their parents die. When nimber is a
  // library, they could not be told from the host's own children, so then only the group is killed.
  explicit Process(bool adopts_orphans) : adopts_orphans_(adopts_orphans), earlier_children_(children()) {
    if (adopts_orphans) prctl(PR_SET_CHILD_SUBREAPER, 1);
    // While this signal is ignored, the system throws away how a child ended.
    struct sigaction action{};
    sigaction(SIGCHLD, nullptr, &action);
    was_sigchld_ignored_ = action.sa_handler == SIG_IGN;
    if (was_sigchld_ignored_) static_cast<void>(std::signal(SIGCHLD, SIG_DFL));
  }
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  ~Process() {
    if (child_.id > 0) kill(-child_.id, SIGKILL);
    for (std::set<pid_t> left = {child_.id}; child_.id > 0 && !left.empty();) {
      for (const pid_t child : left) kill(child, SIGKILL);
      for (const pid_t child : left) TEMP_FAILURE_RETRY(waitpid(child, nullptr, 0));
      left = adopts_orphans_ ? children() : std::set<pid_t>();
      std::erase_if(left, [&](pid_t child) { return earlier_children_.contains(child); });
    }
    if (adopts_orphans_) prctl(PR_SET_CHILD_SUBREAPER, 0);
    if (was_sigchld_ignored_) static_cast<void>(std::signal(SIGCHLD, SIG_IGN));
  }

  /// Takes the three standard streams. Gives 0, or the error's number.
  int start(const std::vector<std::string>& command, std::vector<int> streams) {
    return child_.start(command, std::move(streams), SIGKILL);
  }

  /// The process is not reaped here, so its id stays its own until the group is killed.
  [[nodiscard]] std::optional<siginfo_t> exit_status() const {
    siginfo_t status{};
    waitid(P_PID, static_cast<id_t>(child_.id), &status, WEXITED | WNOHANG | WNOWAIT);
    return status.si_pid == 0 ? std::nullopt : std::optional(status);
  }

 private:
  bool adopts_orphans_;
  std::set<pid_t> earlier_children_;
  bool was_sigchld_ignored_;
  Child child_;
};

/// Waits briefly for output and errors, and says whether any came.
bool read_streams(std::array<pollfd, 2>& streams, bool may_wait, Run& run) {
  constexpr std::size_t kErrorsKept = 2000;
  // Once both streams are closed, only the exit is left to wait for, and it is near.
  const timespec wait{0, !may_wait ? 0 : streams[0].fd < 0 && streams[1].fd < 0 ? 100'000 : 10'000'000};
  if (ppoll(streams.data(), streams.size(), &wait, nullptr) <= 0) return false;
  std::array<char, 1 << 16> buffer;
  for (std::size_t i = 0; i < streams.size(); ++i) {
    if (streams[i].revents == 0) continue;
    const ssize_t count = TEMP_FAILURE_RETRY(read(streams[i].fd, buffer.data(), buffer.size()));
    if (count <= 0) streams[i].fd = -1;
    if (count > 0) (i == 0 ? run.output : run.errors).append(buffer.data(), static_cast<std::size_t>(count));
  }
  run.errors.erase(0, run.errors.size() - std::min(run.errors.size(), kErrorsKept));
  return true;
}

std::string_view signal_in_words(int signal) {
  // The system's own words are English, so the usual ones are here to be translated.
  if (signal == SIGSEGV) return translated("Segmentation fault");
  if (signal == SIGABRT) return translated("Aborted");
  if (signal == SIGFPE) return translated("Floating point exception");
  if (signal == SIGILL) return translated("Illegal instruction");
  if (signal == SIGBUS) return translated("Bus error");
  if (signal == SIGKILL) return translated("Killed");
  if (signal == SIGTERM) return translated("Terminated");
  return sigdescr_np(signal) != nullptr ? sigdescr_np(signal) : translated("real-time");
}

}  // namespace

Run run_program(const std::vector<std::string>& command, std::string_view input, double most_seconds,
                std::size_t most_output, Budget& budget) {
  // A file, as judges give: no pipe can fill up, and its offset shows whether it was read.
  const Descriptor file(memfd_create("input", MFD_CLOEXEC));
  if (!file) throw InputError(tr("cannot make the program's input: {}", system_reason(errno)));
  write_all(file.get(), input, translated("the program's input"));
  lseek(file.get(), 0, SEEK_SET);
  Pipe output;
  Pipe errors;
  Process process(budget.is_whole_process());
  Run run;
  const auto end = [&](Ending ending, std::string cause) {
    run.ending = ending;
    run.cause = std::move(cause);
    run.has_read_input = lseek(file.get(), 0, SEEK_CUR) > 0;
    return std::move(run);
  };
  double last_time = seconds_now();
  if (const int error = process.start(command, {file.get(), output.writing.get(), errors.writing.get()});
      error != 0) {
    return end(Ending::not_started,
               tr("cannot be started: {}: {}", printable(command[0]), system_reason(error)));
  }
  output.writing = Descriptor();
  errors.writing = Descriptor();

  std::array<pollfd, 2> streams{{{output.reading.get(), POLLIN, 0}, {errors.reading.get(), POLLIN, 0}}};
  while (true) {
    budget.poll();
    const std::optional<siginfo_t> status = process.exit_status();
    const bool has_more = read_streams(streams, !status, run);
    // A long gap means that this process was suspended. The program may have waited for it all that time.
    constexpr double kLongestGap = 0.1;
    const double now = seconds_now();
    run.seconds += std::min(now - std::exchange(last_time, now), kLongestGap);
    if (run.output.size() > most_output)
      return end(Ending::flooded, tr("floods its output: it was stopped after {} bytes", most_output));
    if (run.seconds > most_seconds)
      return end(Ending::hung, tr("hangs, or is too slow: it had not ended after {:.1f} s", most_seconds));
    if (!status || has_more) continue;
    const int code = status->si_status;
    if (status->si_code != CLD_EXITED)
      return end(Ending::crashed,
                 tr("crashes: it was killed by signal {} ({})", code, signal_in_words(code)));
    return code == 0 ? end(Ending::exited, "")
                     : end(Ending::crashed, tr("crashes: it ended with exit code {}", code));
  }
}

}  // namespace nimber

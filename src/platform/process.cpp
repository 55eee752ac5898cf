#include "platform/process.hpp"

#include <absl/cleanup/cleanup.h>
#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>

namespace nimber {

int Child::start(std::vector<std::string> command, std::vector<int> descriptors, int last_signal) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return errno;
  const Descriptor watched(ends[0]);
  lifeline = Descriptor(ends[1]);
  descriptors.push_back(watched.get());

  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  posix_spawn_file_actions_init(&actions);
  posix_spawnattr_init(&attributes);
  const absl::Cleanup destroy = [&] {
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
  };
  for (int i = 0; i < std::ssize(descriptors); ++i)
    posix_spawn_file_actions_adddup2(&actions, descriptors[i], i);
  sigset_t signals;
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
  std::vector<char*> arguments(command.size() + 1);
  std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
  const int error = posix_spawnp(&id, arguments[0], &actions, &attributes, arguments.data(), environ);
  if (error != 0) {
    id = 0;
    return error;
  }
  // The child's copy of the descriptor shares these settings: see "Managing signals" in fcntl(2).
  fcntl(watched.get(), F_SETOWN, -id);
  fcntl(watched.get(), F_SETSIG, last_signal);
  fcntl(watched.get(), F_SETFL, O_ASYNC);
  return 0;
}

}  // namespace nimber

#include "core/process.hpp"

#include <absl/cleanup/cleanup.h>
#include <spawn.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

namespace nimber {

int spawn(std::vector<std::string> command, std::span<const int> descriptors, pid_t& id) {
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
  if (error != 0) id = 0;
  return error;
}

}  // namespace nimber

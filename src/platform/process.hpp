// Starting another program.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "platform/files.hpp"

namespace nimber {

/// A program in a process group of its own.
struct Child {
  /// The descriptors become the program's 0, 1, 2, ... Its group gets `last_signal` when this object or this
  /// whole process ends, in whatever way. Returns 0, or the value of errno.
  int start(std::vector<std::string> command, std::vector<int> descriptors, int last_signal);

  pid_t id = 0;
  /// The writing end of a pipe. The kernel sends the signal when it closes.
  Descriptor lifeline;
};

}  // namespace nimber

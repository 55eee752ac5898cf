// Starting another program, without a shell.
#pragma once

#include <sys/types.h>

#include <span>
#include <string>
#include <vector>

namespace nimber {

/// In a process group of its own, with these descriptors as its 0, 1, 2, ... Gives 0, or the error's number.
int spawn(std::vector<std::string> command, std::span<const int> descriptors, pid_t& id);

}  // namespace nimber

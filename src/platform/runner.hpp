// Runs a user's program on one input, without a shell, and leaves no process behind.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/budget.hpp"

namespace nimber {

enum class Ending : std::uint8_t { exited, crashed, hung, flooded, not_started };

struct Run {
  Ending ending = Ending::exited;
  /// Empty after a normal exit. It completes "The program ...", as in "crashes: it ended with exit code 1".
  std::string cause;
  std::string output;
  /// The last of what it wrote to standard error.
  std::string errors;
  bool has_read_input = false;
  double seconds = 0;
};

Run run_program(const std::vector<std::string>& command, std::string_view input, double most_seconds,
                std::size_t most_output, Budget& budget);

}  // namespace nimber

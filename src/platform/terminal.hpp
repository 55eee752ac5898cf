// The standard streams and the signals of a program that runs in a terminal.
#pragma once

#include <cstdint>
#include <string_view>

namespace nimber {

enum class Stream : std::uint8_t { output = 1, errors = 2 };

bool is_terminal(Stream stream);
/// Throws InputError if it fails.
void write_standard_output(std::string_view text);

/// Makes a closed pipe or a full quota show as a failed write, and lets us wait for child processes.
void reset_signals();

/// From here on, Ctrl-C, SIGTERM and a hangup only set a flag, so that work can save or clean up.
void catch_stop_signals();
bool has_caught_stop_signal();
/// Ends the process by the signal that was caught, as its caller expects.
void pass_on_stop_signal();

}  // namespace nimber

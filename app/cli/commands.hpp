// The commands, their flags and their help.
#pragma once

#include "cli/invocation.hpp"

namespace nimber::cli {

/// Its operands and summary are `translatable`.
struct Command {
  std::string_view name;
  std::string_view operands;
  std::string_view summary;
  std::vector<std::string_view> examples;
  std::vector<Flag> flags;
  ExitCode (*run)(const Invocation&);
};

std::span<const Command> commands();

void write_help(Output& out);
void write_help(const Command& command, Output& out);

ExitCode run_solve(const Invocation& call);
ExitCode run_table(const Invocation& call);
ExitCode run_pattern(const Invocation& call);
ExitCode run_count(const Invocation& call);
ExitCode run_judge(const Invocation& call);
ExitCode run_check(const Invocation& call);
ExitCode run_export(const Invocation& call);
ExitCode run_play(const Invocation& call);
ExitCode run_serve(const Invocation& call);

}  // namespace nimber::cli

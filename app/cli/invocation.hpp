// One run of a command: its arguments, and what the shared flags make of them.
#pragma once

#include <absl/functional/function_ref.h>

#include "cli/arguments.hpp"
#include "cli/terminal.hpp"
#include "engine/session.hpp"

namespace nimber::cli {

enum class ExitCode : std::uint8_t { answered, counterexample, bad_input, past_limit };

struct Failure {
  ExitCode code;
  std::string message;
};

/// Runs the work, and gives the error that stopped it, if any. An Interrupted passes through.
std::optional<Failure> failure_of(absl::FunctionRef<void()> work);

/// The one Session of a command, with its Budget in scope.
struct CommandSession : Session {
  using Session::Session;

  Budget::Scope scope{budget()};
};

struct Invocation {
  [[nodiscard]] Output& out() const { return terminal.out(); }
  [[nodiscard]] bool wants_json() const { return arguments.has("--json"); }

  [[nodiscard]] Limits limits(double default_seconds = Limits().seconds) const;
  [[nodiscard]] Environment environment() const;
  [[nodiscard]] CommandSession session(double default_seconds = Limits().seconds) const {
    return CommandSession(limits(default_seconds), environment(), terminal.watcher());
  }

  [[nodiscard]] LineRequest line() const { return {arguments.text("--at"), arguments.text("--over")}; }

  /// With a checkpoint, signals are caught from here on.
  [[nodiscard]] std::optional<CheckpointOptions> checkpoint() const;

  void note(std::string_view message) const { terminal.note(place + std::string(message)); }

  /// Splits off the number that ends the words. `missing` is the error if there is none, and `number` is
  /// what other errors call it.
  [[nodiscard]] std::pair<std::string, Integer> game_and_number(std::string_view missing,
                                                                std::string_view number) const;

  /// Throws if there are more than `most` words.
  void expect_words(std::size_t most) const;

  /// Answers each line of the --batch file under a fresh time limit. A bad line does not stop the others.
  ExitCode run_batch(Session& session, absl::FunctionRef<void(std::string_view)> answer) const;

  Arguments arguments;
  Terminal& terminal;
  /// The line of a batch that is being answered, for the start of a message.
  mutable std::string place{};
};

/// The words as one text in nimber's notation. A file's name that the shell kept whole stays whole.
std::string notation_of(std::span<const std::string> words);

}  // namespace nimber::cli

#include "cli/invocation.hpp"

#include <filesystem>

#include "planner/tuning.hpp"
#include "report/json_writer.hpp"

namespace nimber::cli {
namespace {

/// The shell has removed the quotes from a file's name, so this puts them back where they are needed.
std::string with_path_quoted(const std::string& word) {
  const std::size_t start = word.find('@') + 1;
  if (word.size() > 4096) return word;
  const FileName name(word.substr(start));
  std::error_code unreadable;
  // In "nim @f:2 + nim 1" the space ends the column's name.
  const auto runs_on = [](const std::string& choice) {
    return std::ranges::adjacent_find(choice, [](char a, char b) {
             return a == ' ' && (is_digit(b) || b == '+' || b == '@' || b == '[');
           }) != choice.end();
  };
  const bool is_file = std::filesystem::is_regular_file(name.path, unreadable) &&
                       (start > 0 || name.choices.empty()) && std::ranges::none_of(name.choices, runs_on);
  return is_file ? word.substr(0, start) + name.spelled() : word;
}

}  // namespace

std::optional<Failure> failure_of(absl::FunctionRef<void()> work) {
  try {
    work();
    return std::nullopt;
  } catch (const Refuted& error) {
    return Failure{ExitCode::counterexample, error.what()};
  } catch (const InputError& error) {
    return Failure{ExitCode::bad_input, error.what()};
  } catch (const LimitError& error) {
    return Failure{ExitCode::past_limit, error.what()};
  } catch (const std::bad_alloc&) {
    return Failure{ExitCode::past_limit, std::string(translated(kOutOfMemory))};
  } catch (const std::system_error& error) {
    return Failure{ExitCode::bad_input, printable(error.what())};
  }
}

Limits Invocation::limits(double default_seconds) const {
  constexpr unsigned kMostThreads = 256;
  const std::optional<Integer> threads = arguments.number("--threads");
  if (threads && (*threads < 1 || *threads > kMostThreads)) {
    throw InputError(tr("--threads: expected 1 to {}, found {}", kMostThreads, *threads));
  }
  return {.seconds =
              arguments.seconds("--time-limit").value_or(arguments.has("--checkpoint") ? 0 : default_seconds),
          .bytes = arguments.bytes("--memory-limit").value_or(0),
          .threads = static_cast<unsigned>(word(threads.value_or(0))),
          .is_whole_process = true};
}

Environment Invocation::environment() const {
  Environment environment{.may_open_files = true, .on_note = [this](std::string_view text) { note(text); }};
  for (const std::string& setting : arguments.values("--set")) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string::npos)
      throw InputError(tr("--set: expected NAME=VALUE, found {}", quote(setting)));
    environment.settings[std::string(trim(setting.substr(0, equals)))] = trim(setting.substr(equals + 1));
  }
  if (const auto moves = arguments.text("--moves"))
    environment.rules = rule_text(*moves, "--moves", RuleSource::Form::moves);
  return environment;
}

std::optional<CheckpointOptions> Invocation::checkpoint() const {
  const std::optional<std::string> path = arguments.text("--checkpoint");
  const std::optional<double> seconds = arguments.seconds("--checkpoint-every");
  if (!path && seconds) throw InputError(tr("--checkpoint-every needs --checkpoint FILE"));
  if (!path) return std::nullopt;
  catch_stop_signals();
  return CheckpointOptions{*path, seconds.value_or(CheckpointOptions().every_seconds)};
}

std::pair<std::string, Integer> Invocation::game_and_number(std::string_view missing,
                                                            std::string_view number) const {
  const std::string words = notation_of(arguments.words);
  const std::string_view text = trim(words);
  const std::size_t split = text.find_last_of(" \t") + 1;
  if (words.empty() || (split == 0 && !arguments.has("--moves"))) throw InputError(std::string(missing));
  return {std::string(trim(text.substr(0, split))), parse_number(text.substr(split), number)};
}

void Invocation::expect_words(std::size_t most) const {
  if (arguments.words.size() > most)
    throw InputError(tr("did not expect {} here", quote(arguments.words[most])));
}

ExitCode Invocation::run_batch(Session& session, absl::FunctionRef<void(std::string_view)> answer) const {
  expect_words(0);
  const std::string path = arguments.text("--batch").value_or("-");
  const std::string name = path == "-" ? tr("standard input") : path;
  const Source file = path == "-" ? standard_input() : file_source(path);
  const auto flushing_file = [&](std::span<char> buffer) {
    out().flush();
    return file(buffer);
  };
  ExitCode code = ExitCode::answered;
  std::size_t number = 0;
  Budget& budget = session.budget();
  const std::size_t longest = std::min<std::size_t>(256 << 20, budget.memory_limit() / 4);
  session.batch([&] {
    for (const std::string& line : read_lines(flushing_file, longest)) {
      ++number;
      const std::string_view request = without_padding(line);
      if (request.empty() && line.size() <= longest) continue;
      budget.restart();
      const Steps first_step = budget.steps();
      place = tr("{}, line {}: ", printable(name), number);
      const std::size_t written = out().bytes_written();
      const std::optional<Failure> failure = failure_of([&] {
        if (line.size() > longest)
          throw LimitError(tr("the line is past the limit of 256 MiB, or of a quarter of --memory-limit"));
        Reservation memory(budget);
        memory.add(line.size());
        answer(request);
      });
      // A failed write is no fault of the line, and no later line could be answered either.
      if (failure && terminal.is_broken()) throw InputError(failure->message);
      const std::string message = failure ? place + failure->message : "";
      // Each line gets exactly one JSON object. An answer that was cut short has written its own.
      if (failure && wants_json() && out().bytes_written() == written)
        write_keyed_json("error", message, out());
      if (failure || budget.steps() - first_step > tuning::kBeforeFlush) out().flush();
      if (!failure) continue;
      terminal.error(message);
      if (code != ExitCode::bad_input) code = failure->code;
    }
  });
  return code;
}

std::string notation_of(std::span<const std::string> words) {
  return join_items(words.size(), " ", Detail::full, [&](std::size_t i) {
    const bool is_empty_string = words[i].empty() && i > 0 &&
                                 (is_rule_file(words[i - 1]) || is_setting(words[i - 1]) ||
                                  (!words[i - 1].empty() && std::ranges::all_of(words[i - 1], is_letter)));
    return is_empty_string ? "\"\"" : with_path_quoted(words[i]);
  });
}

}  // namespace nimber::cli

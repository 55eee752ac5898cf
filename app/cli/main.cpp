#include "cli/commands.hpp"

namespace nimber::cli {
namespace {

const Command* find_command(std::string_view name) {
  const auto found = std::ranges::find(commands(), name, &Command::name);
  return found == commands().end() ? nullptr : &*found;
}

[[noreturn]] void throw_unknown_command(const std::vector<std::string>& words) {
  std::vector<std::string> names;
  for (const Command& command : commands()) names.emplace_back(command.name);
  const std::string listed = fmt::to_string(fmt::join(names, ", "));
  const std::string mistake = words.empty() ? tr("expected a command ({})", listed)
                                            : tr("expected a command ({}), found {}{}", listed,
                                                 quote(words[0]), suggestion(words[0], names));
  throw InputError(tr("{}\n\"nimber --help\" has examples, such as: nimber solve nim 3 4 5", mistake));
}

ExitCode run(std::vector<std::string> words, Terminal& terminal) {
  if (!words.empty() && words[0] == "--version") {
    terminal.out().line("nimber " NIMBER_VERSION);
    return ExitCode::answered;
  }
  if (!words.empty() && words[0] == "help") words[0] = "--help";
  std::replace(words.begin(), std::ranges::find(words, "--"), std::string("-h"), std::string("--help"));

  // Flags may come before the command.
  const auto name = std::ranges::find_if(words, find_command);
  if (name == words.end() && !words.empty() && words[0] == "--help") {
    write_help(terminal.out());
    return ExitCode::answered;
  }
  if (name == words.end() || (name != words.begin() && !words[0].starts_with('-')))
    throw_unknown_command(words);
  const Command& command = *find_command(*name);
  words.erase(name);

  Invocation call{{command.flags, std::move(words)}, terminal};
  if (call.arguments.has("--help")) {
    write_help(command, terminal.out());
    return ExitCode::answered;
  }
  if (command.operands.find("--") == std::string_view::npos) {
    std::ranges::move(std::exchange(call.arguments.rest, {}), std::back_inserter(call.arguments.words));
  }
  return command.run(call);
}

/// Removes --lang from the words. It is read first, so that any other mistake is reported in that language.
std::optional<Language> take_language(std::vector<std::string>& words) {
  std::optional<Language> language;
  for (auto word = words.begin(); word != words.end() && *word != "--";) {
    if (*word == "--lang") {
      if (word + 1 == words.end()) throw InputError(tr("--lang: expected en or zh after it"));
      language = parse_language(word[1], "--lang");
      word = words.erase(word, word + 2);
    } else if (word->starts_with("--lang=")) {
      language = parse_language(word->substr(word->find('=') + 1), "--lang");
      word = words.erase(word);
    } else {
      ++word;
    }
  }
  return language;
}

/// The system's locale is ignored, since scripts parse the English output.
Language usual_language() {
  const char* usual = std::getenv("NIMBER_LANG");
  return usual == nullptr || *usual == '\0' ? Language::english : parse_language(usual, "NIMBER_LANG");
}

ExitCode run_and_report(std::vector<std::string> words) {
  Terminal terminal;
  std::optional<Locale::Scope> locale;
  ExitCode code = ExitCode::answered;
  std::optional<Failure> failure;
  try {
    failure = failure_of([&] {
      // NIMBER_LANG gives the language for a mistake in --lang. A good --lang excuses a bad NIMBER_LANG.
      const std::optional<Failure> unusable = failure_of([&] { locale.emplace(Locale{usual_language()}); });
      const std::optional<Language> chosen = take_language(words);
      if (!chosen && unusable) throw InputError(unusable->message);
      if (chosen) locale.emplace(Locale{*chosen});
      code = run(std::move(words), terminal);
    });
  } catch (const Interrupted& stop) {
    terminal.error(stop.what());
    pass_on_stop_signal();
  }
  const std::optional<Failure> unwritten = failure_of([&] { terminal.out().flush(); });
  if (!failure) failure = unwritten;
  if (failure) terminal.error(failure->message);
  return failure ? failure->code : code;
}

}  // namespace
}  // namespace nimber::cli

int main(int argc, char** argv) {
  return static_cast<int>(nimber::cli::run_and_report({argv + 1, argv + argc}));
}

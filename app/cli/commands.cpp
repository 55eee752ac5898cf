#include "cli/commands.hpp"

#include "report/game_list.hpp"

namespace nimber::cli {
namespace {

constexpr Flag kMisere{"--misere", "", "Who cannot move wins"};
constexpr Flag kConjecture{"--conjecture", "", "Use a fitted, unproved law where no search reaches"};
constexpr Flag kMoves{"--moves", "EXPR", "Your own rule for one heap n, in place of a game's name"};
constexpr Flag kAt{"--at", "POSITION", "A line through the game, such as '(3, n)'"};
constexpr Flag kOver{"--over", "NAME", "The start position, as this parameter runs from 0"};
constexpr Flag kCheckpoint{"--checkpoint", "FILE", "Save the values there, and resume from there"};
constexpr Flag kCheckpointEvery{"--checkpoint-every", "SECONDS", "How often to save (default 300)"};

std::vector<Flag> with_shared(std::vector<Flag> flags) {
  flags.insert(flags.end(),
               {{"--json", "", "Answer in JSON"},
                {"--lang", "LANGUAGE", "en or zh (default: NIMBER_LANG, or else en)"},
                {"--set", "NAME=VALUE", "Replace a parameter of a rule file"},
                {"--threads", "N", "How many threads to use (default: one for each core)"},
                {"--time-limit", "SECONDS", "Give up after this long; 0 for never"},
                {"--memory-limit", "SIZE", "Such as 500M or 2G (default: half of what is allowed)"},
                {"--help", "", "Show this help"}});
  return flags;
}

ExitCode run_games(const Invocation& call) {
  call.expect_words(0);
  (call.wants_json() ? write_game_list_json : write_game_list)(call.out());
  return ExitCode::answered;
}

}  // namespace

std::span<const Command> commands() {
  // clang-format off
  static const std::vector<Command> kCommands{
      {"solve", "POSITION", "Who wins, with which moves, and why",
       {"nim 3 4 5", "kayles 1e30 + wythoff 12 20 + bash:3 100", "purchase:5,6,7,8,9 12 8 --explain", "nim @heaps.txt --json", "domineering 2x3 + '{1|-1/2}' - toads tt.f"},
       with_shared({{"--explain", "", "Give the reason, with this position's own numbers"},
                    kMisere,
                    {"--winner-only", "", "Only who wins, and one winning move: often far quicker"},
                    {"--length", "", "How many moves best play lasts"},
                    {"--plot", "FILE.svg", "Draw the thermograph of a partizan position"},
                    {"--max-moves", "N", "How many moves to list, or all (default 20)"},
                    kConjecture,
                    {"--batch", "FILE", "Solve one position a line; - is standard input"},
                    kMoves}),
       run_solve},
      {"table", "GAME N", "The values of heaps 0 to N, or a grid for two coordinates",
       {"kayles 100", "wythoff 200 --plot wythoff.svg", "grundy 1e6 --losing --format list"},
       with_shared({{"--from", "N", "Start there, not at 0"},
                    {"--max-length", "N", "The longest list (default 3), whose items go up to the table's end"},
                    {"--show", "CELLS", "value (with --misere, the misere nim-value), outcome or genus"},
                    {"--losing", "", "Only the positions that the mover loses"},
                    {"--summary", "", "Only the largest value, and how often each occurs"},
                    {"--format", "FORMAT", "text, list, csv or bfile"},
                    {"--offset", "N", "The first index of a b-file"},
                    {"--plot", "FILE.svg", "Draw the table"},
                    kAt, kOver, kMisere, kMoves, kCheckpoint, kCheckpointEvery}),
       run_table},
      {"pattern", "GAME", "The law behind a game's table",
       {"--moves 'n - k for k in 1..n/2'", "0.137", "bash:3 --try-losing 'n % 4 == 0'"},
       with_shared({{"--try-value", "EXPR", "Prove or test your own formula for the value"},
                    {"--try-losing", "EXPR", "Prove or test your own condition for a loss"},
                    {"--certificate", "FILE", "Write the proof there, for MONA to check"},
                    {"--batch", "FILE", "One game a line; - is standard input"},
                    kAt, kOver, kMisere, kMoves, kCheckpoint, kCheckpointEvery}),
       run_pattern},
      {"count", "GAME N", "How many positions with numbers up to N the mover loses",
       {"wythoff 1e18 --where 'a <= b' --sum 'a + b'", "kayles 1e9 --heaps 100 --mod 1000000007"},
       with_shared({{"--where", "EXPR", "Only the positions that meet this condition"},
                    {"--sum", "EXPR", "Also add this up over them"},
                    {"--heaps", "K", "Count ordered sums of K such positions"},
                    {"--mod", "M", "Give the results modulo M"},
                    {"--max-length", "N", "The longest list (default 3, or as the rules require)"},
                    kConjecture, kMisere, kMoves}),
       run_count},
      {"judge", "PROBLEM", "Answer a problem's input with its exact output",
       {"hdu-4701 < input.txt", "heaps.game --conjecture < input.txt"}, with_shared({kConjecture, kMisere}), run_judge},
      {"check", "PROBLEM -- PROGRAM ARGS", "Find the smallest input on which a solution is wrong",
       {"heaps.game -- ./a.out", "cses-1730 --seed 7 -- python3 nim.py", "heaps.game --conjecture --keep tests"},
       with_shared({{"--seed", "N", "Choose the random inputs (default 1)"}, kConjecture, kMisere,
                    {"--keep", "DIR", "Write the inputs and their right outputs there"}}),
       run_check},
      {"export", "FILE.game", "Print a C++17 solution to a rule file's problem",
       {"heaps.game > solution.cpp"}, with_shared({kMisere}), run_export},
      {"play", "POSITION", "Play against the solver",
       {"wythoff 7 12", "nim 3 4 5 + kayles 6 --first solver"},
       with_shared({{"--first", "WHO", "Who starts: you or solver (default you)"}, kMisere, kMoves}), run_play},
      {"serve", "", "Play and explore on a web page, on this machine only",
       {"--port 8080"}, with_shared({{"--port", "N", "Listen there; 0 picks a free port (default 8470)"}}), run_serve},
      {"games", "", "Every game and judge problem, with its rules and an example", {""}, with_shared({}), run_games},
  };
  // clang-format on
  return kCommands;
}

void write_help(Output& out) {
  out.line("nimber solves two-player take-away games exactly.\n\nUsage: nimber COMMAND ...\n\nCommands:");
  for (const Command& command : commands()) out.line(fmt::format("  {:<9}{}", command.name, command.summary));
  out.line("\nExamples:");
  for (const Command& command : commands())
    out.line(fmt::format("  nimber {}", trim(fmt::format("{} {}", command.name, command.examples[0]))));
  out.line(
      "\n\"nimber COMMAND --help\" lists a command's flags, and \"nimber --version\" gives the version.");
  out.line("Exit codes: 0 answered, 1 a counterexample was found, 2 bad input, 3 past a limit.");
}

void write_help(const Command& command, Output& out) {
  out.line(fmt::format("{}.\n\nUsage: nimber {}\n\nFlags:", command.summary,
                       trim(fmt::format("{} [FLAGS] {}", command.name, command.operands))));
  for (const Flag& flag : command.flags)
    out.line(fmt::format("  {:<28}{}", fmt::format("{} {}", flag.name, flag.value), flag.help));
  out.line("\nExamples:");
  for (const std::string_view example : command.examples)
    out.line(fmt::format("  nimber {}", trim(fmt::format("{} {}", command.name, example))));
}

}  // namespace nimber::cli

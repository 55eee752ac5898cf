#include "cli/commands.hpp"

#include "report/report.hpp"

namespace nimber::cli {
namespace {

constexpr Flag kMisere{"--misere", "", translatable("Who cannot move wins")};
constexpr Flag kConjecture{"--conjecture", "",
                           translatable("Use a fitted, unproved law where no search reaches")};
constexpr Flag kLosing{"--losing", translatable("EXPR"),
                       translatable("Use your own condition for a loss, once it has been tried")};
constexpr Flag kValue{"--value", translatable("EXPR"),
                      translatable("Use your own formula for the value or score, once it has been tried")};
constexpr Flag kMoves{"--moves", translatable("EXPR"),
                      translatable("Your own rule for one heap n, in place of a game's name")};
constexpr Flag kAt{"--at", translatable("POSITION"),
                   translatable("A line through the game, such as '(3, n)'")};
constexpr Flag kOver{"--over", translatable("NAME"),
                     translatable("The start position, as this parameter runs from 0")};
constexpr Flag kCheckpoint{"--checkpoint", translatable("FILE"),
                           translatable("Save the values there, and resume from there")};
constexpr Flag kCheckpointEvery{"--checkpoint-every", translatable("SECONDS"),
                                translatable("How often to save (default 300)")};

std::vector<Flag> with_shared(std::vector<Flag> flags) {
  flags.insert(
      flags.end(),
      {{"--json", "", translatable("Answer in JSON")},
       {"--lang", translatable("LANGUAGE"), translatable("en or zh (default: NIMBER_LANG, or else en)")},
       {"--set", translatable("NAME=VALUE"), translatable("Replace a parameter of a rule file")},
       {"--threads", "N", translatable("How many threads to use (default: one for each core)")},
       {"--time-limit", translatable("SECONDS"), translatable("Give up after this long; 0 for never")},
       {"--memory-limit", translatable("SIZE"),
        translatable("Such as 500M or 2G (default: half of what is allowed)")},
       {"--help", "", translatable("Show this help")}});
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
      {"solve", translatable("POSITION"), translatable("Who wins, with which moves, and why"),
       {"nim 3 4 5", "kayles 1e30 + wythoff 12 20 + bash:3 100", "purchase:5,6,7,8,9 12 8 --explain", "nim @heaps.txt --json", "domineering 2x3 + '{1|-1/2}' - toads tt.f"},
       with_shared({{"--explain", "", translatable("Give the reason, with this position's own numbers")},
                    kMisere,
                    {"--winner-only", "", translatable("Only who wins, and one winning move: often far quicker")},
                    {"--thorough", "", translatable("Once the winner is known, go on for the value, form or genus until the time limit")},
                    {"--length", "", translatable("How many moves best play lasts")},
                    {"--plot", translatable("FILE.svg"), translatable("Draw the thermograph of a partizan position")},
                    {"--max-moves", "N", translatable("How many moves to list, or all (default 20)")},
                    kConjecture,
                    {"--batch", translatable("FILE"), translatable("Solve one position a line; - is standard input")},
                    kMoves}),
       run_solve},
      {"table", translatable("GAME N"), translatable("The values of heaps 0 to N, or a grid for two coordinates"),
       {"kayles 100", "wythoff 200 --plot wythoff.svg", "grundy 1e6 --losing --format list"},
       with_shared({{"--from", "N", translatable("Start there, not at 0")},
                    {"--max-length", "N", translatable("The longest list (default 3), whose items go up to the table's end")},
                    {"--show", translatable("CELLS"), translatable("value (with --misere, the misere nim-value), outcome or genus")},
                    {"--losing", "", translatable("Only the positions that the mover loses")},
                    {"--summary", "", translatable("Only the largest value, and how often each occurs")},
                    {"--format", translatable("FORMAT"), translatable("text, list, csv or bfile")},
                    {"--offset", "N", translatable("The first index of a b-file")},
                    {"--plot", translatable("FILE.svg"), translatable("Draw the table")},
                    kAt, kOver, kMisere, kMoves, kCheckpoint, kCheckpointEvery}),
       run_table},
      {"pattern", translatable("GAME"), translatable("The law behind a game's table"),
       {"--moves 'n - k for k in 1..n/2'", "0.137", "bash:3 --try-losing 'n % 4 == 0'"},
       with_shared({{"--try-value", translatable("EXPR"), translatable("Prove or test your own formula for the value")},
                    {"--try-losing", translatable("EXPR"), translatable("Prove or test your own condition for a loss")},
                    {"--thorough", "", translatable("Go on for a law of the values, or for any law, until the time limit")},
                    {"--explain", "", translatable("Give the steps of each proof in words")},
                    {"--certificate", translatable("FILE"), translatable("Write the proof there, for MONA or Z3 to check")},
                    {"--batch", translatable("FILE"), translatable("One game a line; - is standard input")},
                    kAt, kOver, kMisere, kMoves, kCheckpoint, kCheckpointEvery}),
       run_pattern},
      {"count", translatable("GAME N"), translatable("How many positions with numbers up to N the mover loses"),
       {"wythoff 1e18 --where 'a <= b' --sum 'a + b'", "kayles 1e9 --heaps 100 --mod 1000000007"},
       with_shared({{"--where", translatable("EXPR"), translatable("Only the positions that meet this condition")},
                    {"--sum", translatable("EXPR"), translatable("Also add this up over them")},
                    {"--heaps", "K", translatable("Count ordered sums of K such positions")},
                    {"--mod", "M", translatable("Give the results modulo M")},
                    {"--max-length", "N", translatable("The longest list (default 3, or as the rules require)")},
                    kConjecture, kMisere, kMoves}),
       run_count},
      {"judge", translatable("PROBLEM"), translatable("Answer a problem's input with its exact output"),
       {"hdu-4701 < input.txt", "heaps.game --conjecture < input.txt"}, with_shared({kConjecture, kLosing, kValue, kMisere}), run_judge},
      {"check", translatable("PROBLEM -- PROGRAM ARGS"), translatable("Find the smallest input on which a solution is wrong"),
       {"heaps.game -- ./a.out", "cses-1730 --seed 7 -- python3 nim.py", "heaps.game --conjecture --keep tests"},
       with_shared({{"--seed", "N", translatable("Choose the random inputs (default 1)")}, kConjecture, kLosing, kValue, kMisere,
                    {"--keep", translatable("DIR"), translatable("Write the inputs and their right outputs there")}}),
       run_check},
      {"export", translatable("FILE.game"), translatable("Print a solution to a rule file's problem, in C++17 or Python"),
       {"heaps.game > solution.cpp", "heaps.game --language python --losing 'n % 4 == 0'"},
       with_shared({{"--language", translatable("NAME"), translatable("cpp or python (default cpp)")}, kLosing, kValue, kMisere}), run_export},
      {"play", translatable("POSITION"), translatable("Play against the solver"),
       {"wythoff 7 12", "nim 3 4 5 + kayles 6 --first solver"},
       with_shared({{"--first", translatable("WHO"), translatable("Who starts: you or solver (default you)")}, kMisere, kMoves}), run_play},
      {"serve", "", translatable("Play and explore on a web page, on this machine only"),
       {"--port 8080"}, with_shared({{"--port", "N", translatable("Listen there; 0 picks a free port (default 8470)")}}), run_serve},
      {"games", "", translatable("Every game and judge problem, with its rules and an example"), {""}, with_shared({}), run_games},
  };
  // clang-format on
  return kCommands;
}

void write_help(Output& out) {
  out.line(tr("nimber solves two-player take-away games exactly.\n\nUsage: nimber COMMAND ...\n\nCommands:"));
  for (const Command& command : commands())
    out.line(fmt::format("  {:<9}{}", command.name, translated(command.summary)));
  out.line(tr("\nExamples:"));
  for (const Command& command : commands())
    out.line(fmt::format("  nimber {}", trim(fmt::format("{} {}", command.name, command.examples[0]))));
  out.line(
      tr("\n\"nimber COMMAND --help\" lists a command's flags, and \"nimber --version\" gives the version."));
  out.line(tr("Exit codes: 0 answered, 1 a counterexample was found, 2 bad input, 3 past a limit."));
}

void write_help(const Command& command, Output& out) {
  out.line(tr("{}.\n\nUsage: nimber {}\n\nFlags:", translated(command.summary),
              trim(tr("{} [FLAGS] {}", command.name, translated(command.operands)))));
  for (const Flag& flag : command.flags)
    out.line(fmt::format("  {:<28}{}", fmt::format("{} {}", flag.name, translated(flag.value)),
                         translated(flag.help)));
  out.line(tr("\nExamples:"));
  for (const std::string_view example : command.examples)
    out.line(fmt::format("  nimber {}", trim(fmt::format("{} {}", command.name, example))));
}

}  // namespace nimber::cli

#include "cli/commands.hpp"
#include "report/report.hpp"

namespace nimber::cli {
namespace {

/// A command is taken in English and in the user's language.
std::string command_in(std::string_view typed) {
  if (typed == translated_in("command", "moves")) return "moves";
  if (typed == translated_in("command", "hint")) return "hint";
  if (typed == translated_in("command", "why")) return "why";
  if (typed == translated_in("command", "undo")) return "undo";
  if (typed == translated_in("command", "help") || typed == "?" || typed == "\uFF1F") return "help";
  if (typed == translated_in("command", "quit") || typed == "q" || typed == "exit") return "quit";
  return lower_case(typed);
}

class Dialogue {
 public:
  Dialogue(Position start, bool is_users_turn, bool misere, Output& out, Session& session)
      : now_{std::move(start), is_users_turn}, misere_(misere), out_(out), session_(session) {}

  void run() {
    // A position that the solver cannot play is refused before the first prompt.
    advice();
    out_.line(misere_ ? tr("Who cannot move wins. Type a move, or: moves, hint, why, undo, help, quit.")
                      : tr("Who cannot move loses. Type a move, or: moves, hint, why, undo, help, quit."));
    if (now_.position.is_partizan())
      out_.line((now_.position.to_move == Side::left) == now_.is_users_turn ? tr("You are Left.")
                                                                            : tr("You are Right."));
    Generator<std::string> lines = read_lines(standard_input(), 1 << 20);
    while (play_until_prompt()) {
      out_ << tr("Your move> ");
      out_.flush();
      const std::string* line = lines.next();
      if (line == nullptr) out_ << '\n';
      const std::string_view typed = line == nullptr ? "quit" : trim(*line);
      if (command_in(typed) == "quit") return out_.line(tr("The game is left unfinished."));
      if (const std::optional<Failure> failure = failure_of([&] { run_command(typed); }))
        out_.line(failure->message);
    }
  }

 private:
  struct Turn {
    Position position;
    bool is_users_turn;
    Integer users_lead{};
    bool is_shown = false;
  };

  Advice advice() {
    session_.budget().restart();
    return session_.advise(now_.position, misere_);
  }

  void make_move(const PlacedMove& move) {
    const std::string text = now_.position.describe(move, Detail::brief);
    out_.line(now_.is_users_turn ? tr("You: {}", text) : tr("nimber: {}", text));
    const Integer gain = move.move.gain;
    now_ = {now_.position.after(move), !now_.is_users_turn,
            now_.users_lead + (now_.is_users_turn ? gain : -gain)};
  }

  /// Makes the solver's move and shows the board. False when the game is over.
  bool play_until_prompt() {
    while (!now_.is_shown) {
      const Advice next = advice();
      if (next.move && !now_.is_users_turn) {
        make_move(*next.move);
        continue;
      }
      draw_position(now_.position, out_ << '\n');
      now_.is_shown = true;
      if (next.verdict.score) out_.line(tr("  your lead: {}", now_.users_lead));
      if (next.move) break;
      const Winner winner = next.verdict.winner;
      const Integer lead = next.verdict.score                                ? now_.users_lead
                           : winner == Winner::draw                          ? 0
                           : (winner == Winner::first) == now_.is_users_turn ? 1
                                                                             : -1;
      out_.line(lead == 0 ? tr("The game is a draw.") : lead > 0 ? tr("You win!") : tr("nimber wins."));
      return false;
    }
    return true;
  }

  void run_command(std::string_view typed) {
    session_.budget().restart();
    const std::string word = command_in(typed);
    if (word == "hint") return hint();
    if (word == "why") return why();
    if (word == "undo") return undo();
    if (word == "moves") return list_moves();
    if (word == "help" || word.empty()) return help();
    const PlacedMove move = session_.read_move(now_.position, typed);
    history_.push_back(now_);
    make_move(move);
  }

  void hint() {
    const Advice best = advice();
    const std::string move = best.move ? now_.position.describe(*best.move, Detail::brief) : "";
    if (best.verdict.score)
      return out_.line(
          tr("Best play ends with a lead of {} for you: {}", now_.users_lead + *best.verdict.score, move));
    const Winner winner = best.verdict.winner;
    out_.line(winner == Winner::first  ? tr("You can win: {}", move)
              : winner == Winner::draw ? tr("You can draw: {}", move)
                                       : tr("Every move loses against best play. To last: {}", move));
  }

  void why() {
    out_ << *session_.solve(now_.position, {.question = {.misere = misere_}, .explains = true}).explanation;
  }

  void undo() {
    if (history_.empty()) return out_.line(tr("There is no move of yours to take back."));
    now_ = std::move(history_.back());
    now_.is_shown = false;
    history_.pop_back();
  }

  void list_moves() {
    constexpr std::size_t kMost = 30;
    const PlacedMoves moves = session_.first_moves(now_.position, kMost + 1);
    for (std::size_t i = 0; i < moves.size(); ++i)
      out_.line("  " + (i < kMost ? now_.position.describe(moves[i], Detail::brief) : "..."));
  }

  void help() {
    out_.line(
        tr("Type a move such as \"{}\". Its numbers alone will do, and so will the position that it leaves.",
           now_.position.describe(session_.first_moves(now_.position, 1)[0], Detail::brief)));
    out_.line(
        tr("  moves  list the legal moves\n"
           "  hint   show the best move\n"
           "  why    explain the position\n"
           "  undo   take back your last move\n"
           "  quit   leave"));
  }

  Turn now_;
  std::vector<Turn> history_;
  bool misere_;
  Output& out_;
  Session& session_;
};

}  // namespace

ExitCode run_play(const Invocation& call) {
  const bool user_starts = call.arguments.choice("--first", {"you", "solver"}) == 0;
  CommandSession session = call.session();
  Position start = session.position(notation_of(call.arguments.words));
  Dialogue(std::move(start), user_starts, call.arguments.has("--misere"), call.out(), session).run();
  return ExitCode::answered;
}

}  // namespace nimber::cli

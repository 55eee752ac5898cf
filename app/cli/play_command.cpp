#include <unistd.h>

#include "cli/commands.hpp"
#include "report/board_text.hpp"

namespace nimber::cli {
namespace {

class Dialogue {
 public:
  Dialogue(Position start, bool is_users_turn, bool misere, Output& out, Session& session)
      : now_{std::move(start), is_users_turn}, misere_(misere), out_(out), session_(session) {}

  void run() {
    // A position that the solver cannot play is refused before the first prompt.
    advice();
    out_.line(fmt::format("Who cannot move {}. Type a move, or: moves, hint, why, undo, help, quit.",
                          misere_ ? "wins" : "loses"));
    if (now_.position.is_partizan())
      out_.line(fmt::format("You are {}.", name_of(now_.is_users_turn ? now_.position.to_move
                                                                      : opponent_of(now_.position.to_move))));
    Generator<std::string> lines = read_lines(descriptor_source(STDIN_FILENO, "standard input"), 1 << 20);
    while (play_on()) {
      out_ << "Your move> ";
      out_.flush();
      const std::string* line = lines.next();
      if (line == nullptr) out_ << '\n';
      const std::string_view typed = line == nullptr ? "quit" : trim(*line);
      if (lower_case(typed) == "quit" || typed == "q" || typed == "exit")
        return out_.line("The game is left unfinished.");
      if (const std::optional<Failure> failure = failure_of([&] { obey(typed); }))
        out_.line(failure->message);
    }
  }

 private:
  struct Moment {
    Position position;
    bool is_users_turn;
    Integer users_lead{};
    bool is_shown = false;
  };

  Advice advice() {
    session_.budget().restart();
    return session_.advise(now_.position, misere_);
  }

  void make(const PlacedMove& move) {
    out_.line(fmt::format("{}: {}", now_.is_users_turn ? "You" : "nimber",
                          now_.position.describe(move, Detail::brief)));
    const Integer gain = move.move.gain;
    now_ = {now_.position.after(move), !now_.is_users_turn,
            now_.users_lead + (now_.is_users_turn ? gain : -gain)};
  }

  /// Makes the solver's move and shows the board. False when the game is over.
  bool play_on() {
    while (!now_.is_shown) {
      const Advice next = advice();
      if (next.move && !now_.is_users_turn) {
        make(*next.move);
        continue;
      }
      draw_position(now_.position, out_ << '\n');
      now_.is_shown = true;
      if (next.verdict.score) out_.line(fmt::format("  your lead: {}", now_.users_lead));
      if (next.move) break;
      const bool user_wins = next.verdict.score
                                 ? now_.users_lead > 0
                                 : (next.verdict.winner == Winner::first) == now_.is_users_turn;
      out_.line(next.verdict.score && now_.users_lead == 0 ? "The game is a draw."
                : user_wins                                ? "You win!"
                                                           : "nimber wins.");
      return false;
    }
    return true;
  }

  void obey(std::string_view typed) {
    session_.budget().restart();
    const std::string word = lower_case(typed);
    if (word == "hint") return hint();
    if (word == "why") return why();
    if (word == "undo") return undo();
    if (word == "moves") return list_moves();
    if (word == "help" || word == "?" || word.empty()) return help();
    const PlacedMove move = session_.read_move(now_.position, typed);
    history_.push_back(now_);
    make(move);
  }

  void hint() {
    const Advice best = advice();
    const std::string move = best.move ? now_.position.describe(*best.move, Detail::brief) : "";
    if (best.verdict.score)
      return out_.line(fmt::format("Best play ends with a lead of {} for you: {}",
                                   now_.users_lead + *best.verdict.score, move));
    const Winner winner = best.verdict.winner;
    out_.line(fmt::format("{}: {}",
                          winner == Winner::first  ? "You can win"
                          : winner == Winner::draw ? "You can draw"
                                                   : "Every move loses against best play. To last",
                          move));
  }

  void why() {
    out_ << *session_.solve(now_.position, {.question = {.misere = misere_}, .explains = true}).explanation;
  }

  void undo() {
    if (history_.empty()) return out_.line("There is no move of yours to take back.");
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
    out_.line(fmt::format(
        "Type a move such as \"{}\". Its numbers alone will do, and so will the position that it leaves.",
        now_.position.describe(session_.first_moves(now_.position, 1)[0], Detail::brief)));
    out_.line(
        "  moves  list the legal moves\n  hint   show the best move\n  why    explain the position\n  undo   "
        "take back your last move\n  quit   leave");
  }

  Moment now_;
  std::vector<Moment> history_;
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

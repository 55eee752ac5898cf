// What every front end talks to: a request goes in, and an answer comes out, ready for report/.
#pragma once

#include <absl/functional/function_ref.h>

#include "heaps/checkpoint.hpp"
#include "play/match.hpp"
#include "positions/line.hpp"
#include "positions/position_reader.hpp"
#include "problems/check/check.hpp"
#include "problems/export/export.hpp"
#include "problems/judge.hpp"
#include "problems/known/known.hpp"
#include "solver/count/count.hpp"
#include "solver/laws/pattern.hpp"
#include "solver/laws/trial.hpp"
#include "solver/samples.hpp"
#include "solver/solve.hpp"

namespace nimber {

struct SolveRequest {
  Question question{};
  bool explains = false;
};

struct TableRequest {
  TableRange range;
  std::optional<CheckpointOptions> checkpoint{};
  LineRequest line{};
};

struct PatternRequest {
  bool misere = false;
  /// The user's formula, to be tested in place of a search for laws.
  std::optional<UserFormula> formula{};
  std::optional<CheckpointOptions> checkpoint{};
  LineRequest line{};
  bool is_thorough = false;
  /// Each proof gets its steps in words.
  bool explains = false;
  /// Gets the proof as a file for MONA or Z3, after the finding has been handed over.
  std::function<void(const std::string&)> on_certificate{};
};

struct ProblemRequest {
  bool misere = false;
  /// The user's own law.
  std::optional<UserFormula> formula{};
};

struct Judged {
  std::string output;
  bool is_conjectured = false;
  Notes notes{};
};

/// Owns the Budget, and the games with their tables. No result may outlive the Session.
/// A front end keeps the Budget in scope while it asks and reports.
class Session {
 public:
  explicit Session(Limits limits, Environment environment = {}, Budget::Watcher watcher = {})
      : budget_(limits, std::move(watcher)), reader_(std::move(environment), budget_) {}

  Budget& budget() { return budget_; }

  // Outside a batch, these also refuse a setting that names no parameter.
  Position position(std::string_view text);
  Domain domain(std::string_view text, const LineRequest& line);
  GamePointer game(std::string_view text) { return domain(text, {}).game; }

  /// Notes on how the last position or game was read.
  [[nodiscard]] const Notes& notes() const { return reader_.notes(); }

  /// Gives back the memory of all tables and searches.
  void forget_games() { reader_.forget_games(); }

  /// Runs several requests, which between them must use every setting.
  void batch(absl::FunctionRef<void()> requests);

  Answer solve(Position position, const SolveRequest& request);
  Answer solve(std::string_view text, const SolveRequest& request) { return solve(position(text), request); }

  // These hand over their result before the last save of a checkpoint, which may fail.
  void table(std::string_view name, const TableRequest& request, absl::FunctionRef<void(Table&)> use);
  void pattern(std::string_view name, const PatternRequest& request,
               absl::FunctionRef<void(const Finding&)> use);

  Count count(std::string_view name, const CountRequest& request);

  // For the page, which picks a position and the size of a table when the user has not.
  std::optional<Position> sample_position(std::string_view name) {
    return nimber::sample_position(game(name), budget_);
  }
  void try_growing_tables(const Domain& named, const TableRange& range, absl::FunctionRef<void(Table&)> use) {
    nimber::try_growing_tables(named, range, budget_, use);
  }

  Match replay(std::string_view start, std::string_view moves) {
    return nimber::replay(position(start), moves, budget_);
  }
  Advice advise(const Position& position, bool misere) { return nimber::advise(position, misere, budget_); }
  std::string explain(const Position& position, bool misere, const Verdict& verdict) {
    return nimber::explain(position, {.misere = misere}, verdict, budget_);
  }
  PlacedMoves first_moves(const Position& position, std::size_t most) {
    return nimber::first_moves(position, most, budget_);
  }
  PlacedMove read_move(const Position& position, std::string_view typed) {
    return nimber::read_move(position, typed, budget_);
  }

  // A problem is the name of one that nimber knows, or a rule file with any settings.

  /// Says whether any answer was conjectured.
  bool judge(std::string_view name, const ProblemRequest& request, JudgeOptions options, const Source& input,
             Output& out);
  Judged judge_text(std::string_view name, const ProblemRequest& request, std::string_view input,
                    bool conjectures);
  CheckResult check(std::string_view name, const ProblemRequest& request, const CheckOptions& options);
  ExportedSolution export_solution(std::string_view name, const ProblemRequest& request,
                                   ExportLanguage language);

 private:
  /// Null for a rule file.
  const KnownProblem* known_problem(std::string_view name, bool misere);
  GamePointer game_of_problem(std::string_view name, const KnownProblem* known);

  Budget budget_;
  PositionReader reader_;
  bool is_in_batch_ = false;
};

}  // namespace nimber

// Every judge's shortcut and output against the solver, on the cases that `check` makes.
#include <absl/strings/str_split.h>
#include <gmock/gmock.h>

#include "cases.hpp"
#include "check/known/generate.hpp"
#include "solver/solve.hpp"

namespace nimber::testing {
namespace {

using Lines = std::vector<std::string>;

/// What a problem with its own output must print, from the solver's verdicts alone.
class SolverOutput {
 public:
  SolverOutput(const Problem& problem, const Case& one, JudgeContext& context)
      : problem_(problem), case_(one), context_(context) {}

  Lines lines() {
    const std::string_view id = problem_.id;
    if (id == "cses-1729" || id == "hdu-1536") return {fmt::to_string(fmt::join(each_winner("W", "L"), ""))};
    if (id == "hdu-1524" || id == "poj-2425") return each_winner("WIN", "LOSE");
    const Position position = problem_.game.position(case_, 0, context_);
    const Verdict verdict = solve(position, {.max_moves = kAllMoves}, context_.budget);
    const PlacedMoves& moves = verdict.winning.listed();
    if (id == "hdu-1850" || id == "poj-2975") return {std::to_string(moves.size())};
    if (id == "hdu-2176") return nim_moves(position, moves);
    if (id == "luogu-p1247") return first_nim_move(position, moves);
    if (id == "hdu-2177") return wythoff_moves(moves);
    if (id == "hdu-2149") return {bids(moves)};
    return {"this test does not know the problem's output"};
  }

 private:
  Lines each_winner(const char* wins, const char* loses) {
    Lines words;
    for (std::size_t i = 0; i < problem_.game.question_count(case_); ++i) {
      const Verdict verdict =
          solve(problem_.game.position(case_, i, context_), {.ask = Ask::winner}, context_.budget);
      words.emplace_back(verdict.winner == Winner::first ? wins : loses);
    }
    return words;
  }

  static Lines nim_moves(const Position& position, const PlacedMoves& moves) {
    Lines lines{moves.empty() ? "No" : "Yes"};
    for (const auto& [place, move, lead] : moves)
      lines.push_back(fmt::format("{} {}", position.state(place)[0], move.after[0][0]));
    return lines;
  }

  static Lines first_nim_move(const Position& position, const PlacedMoves& moves) {
    if (moves.empty()) return {"lose"};
    return {fmt::format("{} {}", moves[0].move.label.numbers[0], moves[0].place.state + 1),
            join(position.after(moves[0]).parts[0].states.numbers(), " ", Detail::full)};
  }

  static Lines wythoff_moves(const PlacedMoves& moves) {
    std::set<std::string> pairs;
    for (const auto& [place, move, lead] : moves)
      pairs.insert(fmt::format("{} {}", std::ranges::min(move.after[0]), std::ranges::max(move.after[0])));
    Lines lines{moves.empty() ? "0" : "1"};
    lines.insert(lines.end(), pairs.begin(), pairs.end());
    return lines;
  }

  /// A bid that reaches the price may also pass it.
  [[nodiscard]] std::string bids(const PlacedMoves& moves) const {
    if (moves.empty()) return "none";
    Numbers takes{moves[0].move.label.numbers[0]};
    while (takes[0] == case_.field(0) && takes.back() < case_.field(1)) takes.push_back(takes.back() + 1);
    return join(takes, " ", Detail::full);
  }

  const Problem& problem_;
  const Case& case_;
  JudgeContext& context_;
};

void expect_as_solver(const Problem& problem, const Case& one, JudgeContext& context) {
  const JudgeGame& game = problem.game;
  if (game.shortcut != nullptr) {
    ASSERT_EQ(game.shortcut(one, context), game.solver_wins(one, context)) << game.notation(one, 0);
  }
  if (problem.print == nullptr) return;
  Lines printed = absl::StrSplit(written_by([&](Output& out) { problem.answer(one, context, out); }), '\n',
                                 absl::SkipEmpty());
  Lines expected = SolverOutput(problem, one, context).lines();
  if (problem.ordered_lines != nullptr) {
    std::sort(printed.begin() + 1, printed.end());
    std::sort(expected.begin() + 1, expected.end());
  }
  ASSERT_EQ(printed, expected) << game.notation(one, 0);
}

TEST(Judges, AnswerAsTheSolverDoes) {
  constexpr std::size_t kMostWork = 3000;
  for (const Problem& problem : problems()) {
    if (problem.file) continue;  // The solver itself answers those.
    SCOPED_TRACE(problem.id);
    Budget budget({.seconds = 0});
    JudgeContext context(budget);
    std::size_t tried = 0;
    for (const Input& input : generate_inputs(problem, 1, context)) {
      for (std::size_t i = 0; i < input.size() && !HasFailure(); i += 1 + input.size() / cases(40)) {
        if ((item_count(input[i]) + 1) * problem.game.question_count(input[i]) > kMostWork) continue;
        expect_as_solver(problem, input[i], context);
        ++tried;
      }
    }
    EXPECT_GT(tried, cases(50));
  }
}

}  // namespace
}  // namespace nimber::testing

// The shortcuts and outputs of the known problems against the solver, on the cases that `check` makes.
#include <gmock/gmock.h>

#include "cases.hpp"
#include "problems/check/tests.hpp"
#include "problems/known/known.hpp"
#include "solver/solve.hpp"

namespace nimber::testing {
namespace {

using Lines = std::vector<std::string>;

Lines nim_moves(const Position& position, const PlacedMoves& moves) {
  Lines lines{moves.empty() ? "No" : "Yes"};
  for (const auto& [place, move, lead] : moves)
    lines.push_back(fmt::format("{} {}", position.state(place)[0], move.after[0][0]));
  return lines;
}

Lines first_nim_move(const Position& position, const PlacedMoves& moves) {
  if (moves.empty()) return {"lose"};
  return {fmt::format("{} {}", moves[0].move.label.numbers[0], moves[0].place.state + 1),
          join(position.after(moves[0]).parts[0].states.numbers(), " ", Detail::full)};
}

Lines wythoff_moves(const PlacedMoves& moves) {
  std::set<std::string> pairs;
  for (const auto& [place, move, lead] : moves)
    pairs.insert(fmt::format("{} {}", std::ranges::min(move.after[0]), std::ranges::max(move.after[0])));
  Lines lines{moves.empty() ? "0" : "1"};
  lines.insert(lines.end(), pairs.begin(), pairs.end());
  return lines;
}

/// A bid that reaches the price may also pass it.
Lines bids(Word price, Word most, const PlacedMoves& moves) {
  if (moves.empty()) return {"none"};
  Numbers takes{moves[0].move.label.numbers[0]};
  while (takes[0] == price && takes.back() < most) takes.push_back(takes.back() + 1);
  return {join(takes, " ", Detail::full)};
}

/// What a problem that lists or counts moves must print, from the solver's moves alone. Else empty.
std::optional<Lines> by_winning_moves(std::string_view id, Problem& problem) {
  static const std::set<std::string_view> kIds{"hdu-1850",    "poj-2975", "hdu-2176",
                                               "luogu-p1247", "hdu-2177", "hdu-2149"};
  if (!kIds.contains(id)) return std::nullopt;
  const Position position = problem.position();
  const Verdict verdict = solve(position, {.max_moves = kAllMoves}, problem.budget);
  const PlacedMoves& moves = verdict.winning.listed();
  if (id == "hdu-2176") return nim_moves(position, moves);
  if (id == "luogu-p1247") return first_nim_move(position, moves);
  if (id == "hdu-2177") return wythoff_moves(moves);
  if (id == "hdu-2149") return bids(problem.frame.input(0).number, problem.frame.input(1).number, moves);
  return Lines{std::to_string(moves.size())};
}

void expect_as_solver(std::string_view id, Problem& problem, const Case& one) {
  SCOPED_TRACE(text_of(one, problem.layout));
  problem.frame.enter(one);
  const auto compare = [&](const Asked& asked) {
    CaseOutcome outcome = problem.solve(asked);
    const Question question{.misere = problem.misere, .ask = Ask::winner};
    EXPECT_EQ(outcome.winner, solve(problem.case_game.position(asked), question, problem.budget).winner);
    return outcome;
  };
  Lines printed = lines_of(std::string(Printer(problem).text(1, compare)));
  std::optional<Lines> expected = by_winning_moves(id, problem);
  if (!expected) return;
  std::sort(printed.begin() + 1, printed.end());
  std::sort(expected->begin() + 1, expected->end());
  EXPECT_EQ(printed, *expected);
}

TEST(Judges, AnswerAsTheSolverDoes) {
  constexpr std::size_t kMostNumbers = 3000;
  for (const KnownProblem& known : known_problems()) {
    if (!known.same_as.empty()) continue;
    SCOPED_TRACE(known.id);
    Budget budget({.seconds = 0});
    Problem problem(game_of(known, {}, budget), false, budget);
    Problem again(problem.game, false, budget);
    Tests tests(problem, nullptr);
    std::size_t tried = 0;
    for (const Input& input : tests.inputs(1)) {
      for (std::size_t i = 0; i < input.size() && !HasFailure(); i += 1 + input.size() / cases(40)) {
        if (weight(input[i]).first > kMostNumbers) continue;
        expect_as_solver(known.id, again, input[i]);
        ++tried;
      }
      if (kTriesAShare && tried > 20) break;
    }
    EXPECT_GT(tried, cases(50));
  }
}

}  // namespace
}  // namespace nimber::testing

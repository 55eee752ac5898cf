// The search, with each fold and store, against its plain twin.
#include <gtest/gtest.h>

#include "compiled.hpp"
#include "exhaustive.hpp"
#include "games/user/rule_game.hpp"
#include "language/search/symmetries.hpp"
#include "plain_search.hpp"
#include "positions/position_reader.hpp"
#include "solver/solve.hpp"

namespace nimber::testing {
namespace {

constexpr Goal kValue{Quantity::value};
constexpr Goal kWinner{Quantity::winner};

class Searches : public ::testing::Test {
 protected:
  GamePointer game_of(std::string_view text) {
    return completed(make_rule_game("rules", compiled(text, budget_), budget_), budget_);
  }

  /// The game's own search and the general one, for every goal that the game has.
  void expect_as_twin(std::string_view text, const State& start) {
    const GamePointer game = game_of(text);
    ASSERT_TRUE(game->search) << "recognised as a heap game: " << text;
    std::vector<Goal> goals{Goal::exhaustive(game->traits().quantity)};
    if (game->traits().quantity != Quantity::score && !game->traits().may_split)
      goals.insert(goals.end(), {kWinner, {Quantity::winner, true}});
    for (const Goal goal : goals) {
      PlainSearch twin(*game->rules, goal);
      const Cell root = twin.evaluate(start);
      for (const auto& search : {game->search, make_general_searcher(game->rules, budget_)}) {
        ASSERT_EQ(search->evaluate(goal, start).code, root.code) << text;
        for (const auto& [state, cell] : twin.cells())
          ASSERT_EQ(search->evaluate(goal, state).code, cell.code) << text << "\nat " << join(state, ", ");
      }
    }
  }

  std::uint64_t states_solved(std::string_view text, Goal goal, const State& start) {
    const GamePointer game = game_of(text);
    game->search->evaluate(goal, start);
    return game->search->states_solved(goal);
  }

  Budget budget_{{.seconds = 0}};
};

TEST_F(Searches, AgreeWithTheirTwinOnEachPath) {
  // Runs, up and down, and values beyond what a summary holds.
  expect_as_twin("position a, b\nmove (a-k, b) for k in 1..a\nmove (a, k) for k in 0..b-1", state_of(40, 40));
  expect_as_twin("position n\nmove n + k for k in 1..90-n", state_of(0));
  // So many unknown options that their lists are cut short.
  expect_as_twin("position n\nmove n - k for k in 1..n if k != n / 2", state_of(420));
  // Splits, in runs and not, into any number of parts.
  expect_as_twin("position n\nsplit [i, n - 2 - i] for i in n/4..n-2\nsplit [] if n == 5", state_of(70));
  expect_as_twin("position n\nsplit [n / k for j in 1..k] for k in 2..n\nsplit [i, i, n/2] for i in 1..n/3",
                 state_of(60));
  // Positions that outgrow the array, and that fit none.
  expect_as_twin("position a, b\nmove (a - 1, b + k) for k in 0..3 if a > 0\nmove (a, b - 2)",
                 state_of(20, 0));
  expect_as_twin(
      "position a, b, c\nmove (a - k * 10**9, b, c) for k in 1..3\nmove (a, b - 1, c + 1)\nmove (a, b, c - "
      "2)",
      state_of(9'000'000'000, 9, 3));
  expect_as_twin("position n\nwin if n % 7 == 3\nlose if n == 20\nmove n - k for k in 1..n/3", state_of(90));
  // Tables: whole, and with errors or endless growth where play never comes.
  for (const char* extra : {"0", "0 / (j - i + 1)"}) {
    expect_as_twin(fmt::format("position i, j\nlose if i == j\nmove (i + 1, j) gain i * i % 11 + {}\n"
                               "move (i, j - 1) gain j % 7 - 2",
                               extra),
                   state_of(0, 120));
  }
  expect_as_twin("position a, b\nmove (a - 1, b)\nmove (a, b - 1) if (a xor b) % 97\nmove (a - 2, b - 3)",
                 state_of(60, 90));
}

TEST_F(Searches, KeepNoTwinThatFailsARequirement) {
  const auto twin_of = [&](std::string_view rules, const Words& position) {
    Symmetries symmetries(compiled(fmt::format("position a, b, c\nmove (a - 1, b, c)\n{}", rules), budget_),
                          budget_);
    const WordRow twin = stand_in(symmetries, position);
    return Words(twin.begin(), twin.end());
  };
  EXPECT_EQ(twin_of("symmetry (b, c, a)\nrequire a > 0", {3, 2, 1}), Words({1, 3, 2}));
  EXPECT_EQ(twin_of("symmetry (b, c, a)\nsymmetry (c, a, b)\nrequire a > 1", {3, 2, 1}), Words({2, 1, 3}));
  // The least image exists, but the only way to it leads through one that does not.
  EXPECT_EQ(twin_of("symmetry (b, c, a)\nrequire a != 2", {3, 2, 1}), Words({3, 2, 1}));
  EXPECT_EQ(twin_of("symmetry (b, c, a + 0 / (a - 2))\nrequire a != 2", {3, 2, 1}), Words({3, 2, 1}));
}

TEST_F(Searches, OfMooresBoxesAgreeWithTheirTwin) {
  Random random(2);
  PositionReader reader({}, budget_);
  for (const int reach : {2, 3, 5}) {
    const GamePointer game = reader.game(fmt::format("moore:{}", reach));
    PlainSearch twin(*game->rules, kValue);
    // The boxes grow and shrink, and values go beyond one word of bits.
    for (const std::size_t count : {3, 6, 4, 7, 5, 3}) {
      for (int round = 0; round < cases(8); ++round) {
        State heaps;
        while (heaps.size() < count)
          heaps.emplace_back(random.between(0, count == 3 && heaps.empty() ? 80 : count < 6 ? 3 : 2));
        ASSERT_EQ(game->values->value(heaps), twin.evaluate(heaps).code) << join(heaps, ", ");
      }
    }
  }
}

TEST_F(Searches, AgreeWithTheirTwinOnRandomRules) {
  Random random(1);
  const std::array<std::string_view, 7> moves{"(a - k, b)",         "(a, b - k)",     "(a - k, b - k)",
                                              "(a - k, b + k - 1)", "(a - k * k, b)", "(b, a - k)",
                                              "(a - 2 * k, b / 2)"};
  const std::array<std::string_view, 5> clauses{"1..3", "1..a", "[1, 4]", "1..b if (a + k) % 3",
                                                "2..2 if a != b"};
  for (int i = 0; i < 60 && !HasFailure(); ++i) {
    std::string text = i % 3 == 1 ? "position a, b\nwin if a == 2 * b" : "position a, b";
    for (std::size_t lines = random.between(1, 3); lines > 0; --lines) {
      text += fmt::format("\nmove {} {} for k in {}", random.one_of(moves),
                          i % 3 == 2 ? random.one_of(std::array{"gain k", "gain b - 5"}) : "",
                          random.one_of(clauses));
    }
    expect_as_twin(text, state_of(random.between(5, 14), random.between(5, 14)));
  }
}

// Counts that no noise can move.
TEST_F(Searches, SolveOnlyTheStatesThatTheyNeed) {
  constexpr std::string_view kWinsAtOnce =
      "position n\nmove 0 if n > 0\nmove n - k for k in [1, 2] if n != 7";
  EXPECT_EQ(states_solved(kWinsAtOnce, kWinner, state_of(1000)), 2);
  EXPECT_EQ(states_solved(kWinsAtOnce, Goal::exhaustive(Quantity::winner), state_of(1000)), 1001);
  EXPECT_EQ(states_solved(kWinsAtOnce, kValue, state_of(1000)), 1001);

  constexpr std::string_view kDominoes = "position m\nmove m xor 3 << i for i in 0..14 if m >> i & 3 == 3";
  // A strip of n cells has the (n + 1)th Fibonacci number of partial tilings.
  EXPECT_EQ(states_solved(kDominoes, kValue, state_of(0xFFFF)), 1597);
  EXPECT_EQ(states_solved(kDominoes, kWinner, state_of(0xFFFF)), 680);
}

TEST_F(Searches, StopAtTheFirstWinIfOnlyTheWinnerIsAsked) {
  const GamePointer endless = game_of("position n\nmove 0 if n > 0\nmove n + 1 if n > 0");
  EXPECT_EQ(solve(Position::of_one(endless, state_of(5)), {.ask = Ask::winner}, budget_).winner,
            Winner::first);

  const GamePointer ring = game_of("position n\nmove n - 1 if n != 3\nmove 7 - n if n in [3, 4]");
  const std::array winners{Winner::second, Winner::first, Winner::second,
                           Winner::draw,   Winner::draw,  Winner::draw};
  for (std::size_t n = winners.size(); n-- > 0;)
    EXPECT_EQ(solve(Position::of_one(ring, state_of(n)), {.ask = Ask::winner}, budget_).winner, winners[n])
        << n;
}

TEST_F(Searches, KeepWhatTheySolvedBeforeALimit) {
  const GamePointer game = game_of("position n\nmove k for k in 0..n-1 if k * n % 5");
  int tries = 1;
  while (!budget_.finishes_within(20'000, [&] { game->search->evaluate(kValue, state_of(301)); }))
    ASSERT_LT(++tries, 1000);
  EXPECT_GT(tries, 1);
  EXPECT_EQ(game->search->evaluate(kValue, state_of(299)).code,
            PlainSearch(*game->rules, kValue).evaluate(state_of(299)).code);
}

}  // namespace
}  // namespace nimber::testing

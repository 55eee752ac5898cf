// Rules as machine code, against the interpreter and the plain search.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "compiled.hpp"
#include "games/user/rule_game.hpp"
#include "language/native/module.hpp"
#include "language/native/translate.hpp"
#include "plain_search.hpp"
#include "random_rules.hpp"

namespace nimber::testing {
namespace {

constexpr std::uint64_t kAtOnce = 0;
constexpr std::uint64_t kNever = UINT64_MAX;

struct Rules {
  Rules(std::string_view text, std::uint64_t steps_to_interpret, double seconds = 0)
      : budget({.seconds = seconds, .steps_to_interpret = steps_to_interpret}),
        program(compiled(text, budget)),
        game(make_rule_game("rules", program, budget)),
        start(program->start.value()[0].begin(), program->start.value()[0].end()) {}

  /// The state's cell, or the message of its error. The search is stopped many times on the way.
  std::string answer(Goal goal, StateView state) {
    try {
      Word code = 0;
      for (Steps steps = 7;
           !budget.finishes_within(steps, [&] { code = game.search->evaluate(goal, state).code; });
           steps *= 2)
        turns.insert(turns.end(), {budget.steps(), game.search->states_solved(goal)});
      turns.push_back(budget.steps());
      return std::to_string(code);
    } catch (const RuleError& error) {
      turns.push_back(budget.steps());
      return error.what();
    }
  }

  Budget budget;
  ProgramPointer program;
  Game game;
  State start;
  /// The steps, and the states that were solved, whenever a turn ended.
  std::vector<std::uint64_t> turns;
};

class MachineCode : public ::testing::Test {
 protected:
  void SetUp() override {
    const char* const compiler = std::getenv("NIMBER_COMPILER");
    if (compiler != nullptr && *compiler == '\0') GTEST_SKIP() << "NIMBER_COMPILER names no compiler";
  }
};

TEST_F(MachineCode, AgreesWithTheInterpreterOnRandomRules) {
  RandomRules random(1);
  std::size_t states = 0;
  for (int i = 0; i < cases(56); ++i) {
    const std::string text = random.next();
    SCOPED_TRACE(text);
    Rules slow(text, kNever);
    Rules fast(text, kAtOnce);
    const Traits& traits = slow.game.rules->traits;
    const bool asks_winner = i % 3 == 0 && traits.quantity != Quantity::score && !traits.may_split;
    const Goal goal = asks_winner ? Goal{Quantity::winner, i % 2 == 0} : Goal::exhaustive(traits.quantity);

    const std::size_t loaded = NativeModule::modules_loaded();
    const std::string expected = slow.answer(goal, slow.start);
    ASSERT_EQ(NativeModule::modules_loaded(), loaded);
    ASSERT_EQ(fast.answer(goal, slow.start), expected);
    ASSERT_GT(NativeModule::modules_loaded(), loaded);
    ASSERT_EQ(fast.turns, slow.turns);

    if (slow.program->ends_in(Winner::draw)) continue;  // To these searches, that is a cycle.
    PlainSearch plain(*slow.game.rules, goal);
    try {
      plain.evaluate(slow.start);
    } catch (const InputError&) {
      continue;
    }
    for (const auto& [state, cell] : plain.cells()) {
      ASSERT_EQ(fast.answer(goal, state), std::to_string(cell.code)) << join(state, ", ");
      ASSERT_EQ(slow.answer(goal, state), std::to_string(cell.code)) << join(state, ", ");
    }
    states += plain.cells().size();
  }
  EXPECT_GT(states, cases(1000));
}

TEST_F(MachineCode, TakesOverWithoutChangingTheSteps) {
  for (const char* text : {"position n\nstart 6000\nlet far = [k * k for k in 1..9]\nmove n - k for k in "
                           "1..n if gcd(n, k) == 7 and k < 50\n"
                           "move n - 1 if n > 4000 or n % 100 not in far\nmove n - 2",
                           "position a, b\nstart (300, 2)\nmove (a - 1, b)\nmove (a - k, b + 1) for k in "
                           "1..a if any(j * j == k for j in 1..40)",
                           "position n\nstart 90000\nmove n - 2\nmove n - 4 if 100 / (n - 777) > 0",
                           "position a: list\nstart [9, 9, 9, 9]\nmove replace(a, i, a[i] - k) for i in "
                           "indices(a) for k in [1, 2] if a[i] >= k"}) {
    SCOPED_TRACE(text);
    Rules slow(text, kNever);
    Rules fast(text, kAtOnce);
    Rules late(text, 5000);
    const std::string expected = slow.answer({Quantity::value}, slow.start);
    EXPECT_EQ(fast.answer({Quantity::value}, slow.start), expected);
    EXPECT_EQ(late.answer({Quantity::value}, slow.start), expected);
    EXPECT_EQ(fast.turns, slow.turns);
    EXPECT_EQ(late.turns, slow.turns);
    EXPECT_GT(slow.turns.size(), 10U);
  }
}

TEST_F(MachineCode, ReportsAnErrorWithItsPlaceAndPosition) {
  const Goal goal{Quantity::value};
  Rules numbers("position n\nstart 0\nmove n + 1 if n * n * n * n * n >= 0", kAtOnce);
  EXPECT_THAT(numbers.answer(goal, numbers.start), ::testing::ContainsRegex(":3:.*64 bits.*n = 6209"));
  Rules lists(
      "position a: list\nstart [5, 0]\nmove [a[0] - 1, a[1] + 1] if a[a[1] / 4] >= 0\nmove [9, 9] if a[0] == "
      "0",
      kAtOnce);
  EXPECT_THAT(lists.answer(goal, lists.start), ::testing::ContainsRegex(":3:.*a = \\[9, ?9\\]"));
}

TEST_F(MachineCode, StopsAtALimitInsideOnePosition) {
  for (const char* head : {"position n\nstart 1", "position n: list\nstart [1]"}) {
    Rules rules(fmt::format("{}\nmove n for k in 1..10**18 if k * 7 % 1000 == len(digits(k)) + 1000", head),
                kAtOnce);
    const std::size_t loaded = NativeModule::modules_loaded();
    EXPECT_FALSE(
        rules.budget.finishes_within(1'000'000, [&] { rules.answer({Quantity::value}, rules.start); }));
    EXPECT_GT(NativeModule::modules_loaded(), loaded);
  }
}

TEST(Translation, HoldsNoTextOfTheUser) {
  Budget budget;
  Interpreter interpreter(
      compiled("# zebra\nparam zebra_p = \"zebra\"\nposition zebra_s: string\n"
               "def zebra_f(zebra_x) = zebra_x + \"zebra\"\nlet zebra_l = len(zebra_p)\n"
               "move zebra_f(zebra_s)[zebra_k:] as \"zebra\" for zebra_k in 6..zebra_l + 2",
               budget),
      budget);
  const std::string source = translate(interpreter);
  EXPECT_THAT(source, ::testing::HasSubstr("entry"));
  EXPECT_THAT(source, ::testing::Not(::testing::HasSubstr("zebra")));
}

}  // namespace
}  // namespace nimber::testing

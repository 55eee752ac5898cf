// Rewritten rules and filled tables, against the plain search of the rules as they are written.
#include "language/rewrite/rewrite.hpp"

#include <absl/strings/str_replace.h>
#include <gtest/gtest.h>

#include "compiled.hpp"
#include "exhaustive.hpp"
#include "games/user/rule_game.hpp"
#include "language/search/program_search.hpp"
#include "plain_search.hpp"
#include "random_ranges.hpp"
#include "random_rules.hpp"

namespace nimber::testing {
namespace {

class Rewrites : public ::testing::Test {
 protected:
  using Kind = Rewrite::Kind;

  struct Outcome {
    [[nodiscard]] bool has(Kind kind) const { return kinds.contains(kind); }

    std::set<Kind> kinds;
    std::set<std::string> remarks;
    bool is_faulty = false;
  };

  /// Compares all positions that play can reach, for each goal. A fault must stay one.
  static Outcome compare(const std::string& text, std::optional<State> start = std::nullopt) {
    SCOPED_TRACE(text);
    Budget budget({.seconds = 0, .steps_to_interpret = kNoEnd, .steps_as_written = 0});
    const ProgramPointer program = compiled(text, budget);
    const Game game = make_rule_game("rules", program, budget);
    if (!start) start = copy_of(program->start.value()[0]);
    Outcome outcome;
    const ProgramPointer faster = rewritten(*program, budget);
    for (const Rewrite& done : faster->rewrites) outcome.kinds.insert(done.kind);

    std::vector<Goal> goals{Goal::exhaustive(game.traits().quantity)};
    if (game.traits().quantity != Quantity::score && !game.traits().may_split)
      goals.insert(goals.end(), {{Quantity::winner}, {Quantity::winner, true}});
    const auto search = make_program_searcher(program, game.notation, budget);
    for (const Goal goal : goals) {
      PlainSearch plain(*game.rules, goal);
      Word expected = 0;
      try {
        expected = plain.evaluate(*start).code;
      } catch (const RuleError&) {
        EXPECT_THROW(search->evaluate(goal, *start), RuleError);
        return {.kinds = outcome.kinds, .remarks = {}, .is_faulty = true};
      }
      EXPECT_EQ(search->evaluate(goal, *start).code, expected);
      for (const auto& [state, cell] : plain.cells()) {
        if (HasFailure()) break;
        EXPECT_EQ(search->evaluate(goal, state).code, cell.code) << "at " << join(state, ", ");
      }
    }
    outcome.remarks = search->remarks();
    return outcome;
  }

  /// Puts each of the forms in place of FORM, with random numbers for LIST and random pairs for EDGES.
  void expect_rewrite(Kind kind, bool applies, std::string_view rules,
                      std::initializer_list<const char*> forms) {
    for (const char* form : forms) {
      for (int i = 0; i < cases(4) && !HasFailure(); ++i) {
        std::vector<Word> numbers;
        std::vector<std::string> edges;
        while (edges.size() < 60) {
          numbers.push_back(static_cast<Word>(random_.between(0, 60)) - 20);
          const std::size_t from = random_.between(1, 25);
          edges.push_back(fmt::format("[{}, {}]", from, random_.between(0, from - 1)));
        }
        const std::string text =
            absl::StrReplaceAll(absl::StrReplaceAll(std::string(rules), {{"FORM", form}}),
                                {{"LIST", fmt::format("[{}]", fmt::join(numbers, ", "))},
                                 {"EDGES", fmt::format("[{}]", fmt::join(edges, ", "))},
                                 {"SOME", std::to_string(random_.between(2, 5))}});
        const Outcome outcome = compare(text);
        EXPECT_EQ(outcome.has(kind), applies) << text;
        EXPECT_FALSE(outcome.is_faulty) << text;
      }
    }
  }

  static Steps steps_for(std::string_view text, Quantity quantity, const State& start) {
    Budget budget({.seconds = 0, .steps_to_interpret = kNoEnd});
    make_rule_game("rules", compiled(text, budget), budget).search->evaluate({quantity}, start);
    return budget.steps();
  }

  Random random_{1};
};

TEST_F(Rewrites, OfRandomRangesKeepEveryResult) {
  const char* const many = std::getenv("REWRITTEN_RULES");
  const int all = many != nullptr ? std::stoi(many) : cases(600);
  int running = 0;
  int tables = 0;
  for (int i = 0; i < all && !HasFailure(); ++i) {
    const std::string text = random_ranges(random_, i);
    const std::size_t a = random_.between(21, 45);
    const Outcome outcome = compare(text, state_of(a, random_.between(0, a - 3)));
    running += outcome.has(Kind::running_result) ? 1 : 0;
    tables += outcome.remarks.empty() ? 0 : 1;
  }
  EXPECT_GT(running, all / 2);
  EXPECT_LT(running, all);
  EXPECT_GT(tables, all / 2);
}

TEST_F(Rewrites, OfRandomRulesKeepEveryResult) {
  RandomRules random(3);
  int faulty = 0;
  for (int i = 0; i < cases(360) && !HasFailure(); ++i) {
    const std::string text = random.next();
    if (text.find("draw if") == std::string::npos) faulty += compare(text).is_faulty ? 1 : 0;
  }
  EXPECT_LT(faulty, cases(180));
}

TEST_F(Rewrites, KeepARunningResultOnlyAlongALine) {
  constexpr std::string_view kRules = "position a, b\nstart (70, SOME)\nmove (a, b - 1)\nFORM";
  expect_rewrite(Kind::running_result, true, kRules,
                 {"move (a - k, b) for k in 1..a/2", "move (k, b) gain a - k for k in 0..a-SOME",
                  "move (a - SOME * k, b) for k in 1..a", "move (a - k, b) for k in 1..a if k != SOME"});
  expect_rewrite(Kind::running_result, false, kRules,
                 {"move (a - k * k, b) for k in 1..a", "move (a - k, b) for k in 1..a if gcd(a, k) == 1",
                  "move (a - k, b) gain a * k % 7 for k in 1..a", "move (a / k, b) for k in 2..a"});
}

TEST_F(Rewrites, SumSlicesOfConstantListsByPrefixes) {
  constexpr std::string_view kRules =
      "param p = LIST\nposition i\nstart 0\nmove j gain FORM for j in i+1..min(i + 9, 60)";
  expect_rewrite(Kind::prefix_sums, true, kRules,
                 {"sum(p[i:j])", "sum(p[j:i])", "sum(p[j:])", "sum(p[:j * 3])", "sum(p[i:-7])", "xor(p[i:j])",
                  "sum(p[k] for k in i..j-1)", "sum(p[k] for k in j..i)", "[sum(p[:k]) for k in 0..60][j]"});
  expect_rewrite(Kind::prefix_sums, false, kRules,
                 {"max(p[i:j])", "sum(p[k] * k for k in i..j-1)", "sum(p[k] for k in i..j-1 if k % 2)",
                  "sum(replace(p, i, 0)[i:j])"});
  // The total of a prefix overflows, but no sum that the rules take.
  EXPECT_FALSE(compare("param p = [2**62, 2**62, 2**62]\nposition i\nstart 0\n"
                       "move i + 1 gain sum(p[i:i+1]) % 7 if i < 3")
                   .is_faulty);
  EXPECT_TRUE(
      compare("param p = [1, 2]\nposition i\nstart 0\nmove i + 1 gain sum(p[k] for k in 0..i) if i < 3")
          .is_faulty);
}

TEST_F(Rewrites, IndexAScanForOneVertex) {
  constexpr std::string_view kRules = "param e = EDGES\nposition v\nstart 25\nmove v - SOME\nmove FORM";
  expect_rewrite(Kind::edge_index, true, kRules,
                 {"q for p, q in e if p == v", "q for p, q in e if q % 2 and v == p",
                  "e[i][1] for i in indices(e) if e[i][0] == v", "q - 1 for p, q in e if p == v or q == v",
                  "q / 2 for p, q in e if p == v / 2"});
  expect_rewrite(Kind::edge_index, false, kRules,
                 {"q for p, q in e if p <= v", "q for p, q in e if p == v or p == v - q",
                  "q for p, q in e[:v + 30] if p == v", "q for p, q in e if p == v or q + 1 == v - 1"});
}

TEST_F(Rewrites, SieveDivisorsAndPrimes) {
  constexpr std::string_view kRules =
      "position n, spare\nstart (360 + SOME, 0)\nmove (n - d, 0) for d in FORM";
  expect_rewrite(
      Kind::sieve, true, kRules,
      {"1..n if n % d == 0", "SOME..n/2 if not (n + 1) % d", "1..n+50 if d != 2 and n % d == 0",
       "1..99 if (n - 100) % d == 0", "-5..n if is_prime(d)", "n/2..n if d % 4 == 1 and is_prime(d)"});
  expect_rewrite(Kind::sieve, false, kRules,
                 {"1..n if n % d == 1", "1..n if (n + d * d) % d == 0", "1..n if is_prime(d + 2)",
                  "1..n if is_prime(d) or d == 1"});
  EXPECT_TRUE(
      compare("position n, spare\nstart (40, 0)\nmove (n - 1, d) for d in 0..n if n % d == 0").is_faulty);
}

TEST_F(Rewrites, EndALoopAtASquareRoot) {
  constexpr std::string_view kRules =
      "position n, spare\nstart (360 + SOME, 0)\nmove (n - 1 - abs(d), 0) for d in FORM";
  expect_rewrite(Kind::early_end, true, kRules,
                 {"1..n if d * d <= n", "-30..n if n > d**2", "SOME..n if is_prime(d) and d * d < n",
                  "0..9 if n >= d * d"});
  expect_rewrite(Kind::early_end, false, kRules,
                 {"1..n if d * d >= n", "1..n if d * d <= n or d == 40", "1..n if d * d <= n + 9 * d",
                  "1..n if 2 * d <= n", "1..n if d * d <= d"});
}

TEST_F(Rewrites, SortAListWhoseOrderDoesNotMatter) {
  constexpr std::string_view kRules = "position a: list\nstart [3, SOME, 1, 2]\nFORM";
  expect_rewrite(Kind::multiset, true, kRules,
                 {"move replace(a, i, v) for i in indices(a) for v in a[i]/2..a[i]-1",
                  "move remove(a, i) gain a[i] * len(a) for i in indices(a) if a[i] != max(a)",
                  "move [x - k for x in a if x != k] for k in a",
                  "move replace(replace(a, i, a[i] - 2), j, a[j] + 1) for i in indices(a) for j in "
                  "indices(a) if i != j"});
  expect_rewrite(
      Kind::multiset, false, kRules,
      {"move replace(a, i, a[i] - i - 1) for i in indices(a)", "move a[1:] gain a[0] if len(a) > 0",
       "move remove(a, i) gain a[i] for i in indices(a) if i < 2",
       "move remove(remove(a, j), i) gain a[j] for i in indices(a) for j in indices(a) if i < j",
       "lose if a == sorted(a)\nmove remove(a, i) for i in indices(a)"});
}

TEST_F(Rewrites, LeaveOutACoordinateThatTheOthersDetermine) {
  const auto leaves_one_out = [](std::string_view last_move) {
    const Outcome outcome = compare(fmt::format(
        "position a, b, c\nstart (30, 20, 0)\nmove (a - k, b, c + k) gain c % 5 for k in 1..3\nmove {}",
        last_move));
    return std::ranges::any_of(
        outcome.remarks, [](const std::string& own) { return own.find("determine") != std::string::npos; });
  };
  EXPECT_TRUE(leaves_one_out("(a, b - 2, c + 2)"));
  EXPECT_FALSE(leaves_one_out("(a, b - 2, c + b % 3)"));
  // Only one position breaks the rule, so a few games do not show it.
  leaves_one_out("(a, b - 2, c + 2 + (a == 29 and b == 4))");
}

TEST_F(Rewrites, TakeLinearlyManySteps) {
  const auto expect_linear = [](std::string_view text, Quantity quantity, const State& tenth,
                                const State& whole) {
    EXPECT_LT(steps_for(text, quantity, whole), 12 * steps_for(text, quantity, tenth)) << text;
  };
  expect_linear("position n\nmove n - k for k in 1..n/2", Quantity::value, state_of(100'000),
                state_of(1'000'000));
  expect_linear(
      "position a, b\nmove (a - k, b) for k in 1..a\nmove (a, b - k) for k in 1..b\n"
      "move (a - k, b - k) for k in 1..min(a, b)",
      Quantity::value, state_of(316, 316), state_of(1000, 1000));
  expect_linear(
      "let p = [i * i % 19 - 9 for i in 0..999999]\nposition n\nmove j gain sum(p[j:]) for j in 0..n-1",
      Quantity::score, state_of(100'000), state_of(1'000'000));
}

}  // namespace
}  // namespace nimber::testing

// Nothing false is proved. These tests ask the prover itself, so that no search refutes a law before it.
#include <gtest/gtest.h>

#include "games/user/rule_game.hpp"
#include "laws/compiled_formula.hpp"
#include "random_linear.hpp"
#include "solver/laws/inductions.hpp"

namespace nimber::induction {
namespace {

using nimber::testing::cases;
using nimber::testing::Random;
using nimber::testing::RandomLinear;

bool proves(const std::string& rules, const std::string& law, Said said = Said::loss,
            const std::vector<std::string>& parameters = {}) {
  constexpr Steps kEffort = 10'000'000;
  Budget budget({.seconds = 600});
  const GamePointer game = completed(make_own_rule_game("game", rule_text(rules), budget), budget);
  return Inductions(setting_for(game, false, parameters), kEffort, budget).prove(law, said).has_value();
}

TEST(Induction, ExpressionsMeanWhatTheInterpreterSays) {
  constexpr std::array kForms{"N",
                              "N",
                              "sum(L[N:])",
                              "xor(L[:N])",
                              "len(L[N:N])",
                              "sum(L[M::M])",
                              "sum(L[::-1][N:])",
                              "(L + [K])[N % 3 - 1]",
                              "fold(t = N, M * t - x for x in L)",
                              "sum(scan(t = N, max(t, x) - M for x in L))",
                              "N * N",
                              "N / (N - M)",
                              "N % (N - M)",
                              "sum([q for q in divisors(abs(N) + 1)])",
                              "mex(L)",
                              "sum([x * y for x in L for y in L if x < y])"};
  RandomLinear forms(1, {"c", "c", "[a, b]"});
  Random random(1);
  int right = 0;
  for (int i = 0; i < cases(400); ++i) {
    const std::string text = forms.filled(random.one_of(kForms), i % 3);
    const std::size_t a = random.between(0, 6);
    const std::size_t b = random.between(0, 6);
    std::vector<std::size_t> c(random.between(0, 4));
    for (std::size_t& item : c) item = random.between(0, 5);
    const std::string list = fmt::format("[{}, 0][:-1]", fmt::join(c.empty() ? std::vector{a} : c, ", "));
    Budget budget({.seconds = 600});
    const std::string alone =
        fmt::format("let a = {}\nlet b = {}\nlet c = {}[:{}]\n{}", a, b, list, c.size(), text);
    const std::optional<Word> value = CompiledFormula(alone, {{"n"}}, budget).number_at(Words{0});
    std::string point = fmt::format("a == {} and b == {} and len(c) == {}", a, b, c.size());
    for (std::size_t k = 0; k < c.size(); ++k) point += fmt::format(" and c[{}] == {}", k, c[k]);
    const auto never_holds = [&](std::string_view test) {
      return proves(fmt::format("position a, b, c: list\nmove (a, b, c) if 0\nwin if {} and {}", point, test),
                    "1");
    };
    SCOPED_TRACE(alone);
    // What has no value is an error, and an error must be ruled out.
    EXPECT_FALSE(
        never_holds(value ? fmt::format("({}) == {}", text, *value) : fmt::format("({}) * 0", text)));
    if (value && never_holds(fmt::format("({}) != {}", text, *value))) ++right;
  }
  EXPECT_GT(right, cases(400) / 2);
}

/// The values of one period of a subtraction game with takes below 5. All of those repeat from 0 on.
std::vector<int> period_for(const std::vector<std::size_t>& takes) {
  std::vector<int> values;
  while (values.size() < 40) {
    std::set<int> reached;
    for (const std::size_t take : takes)
      if (take <= values.size()) reached.insert(values[values.size() - take]);
    for (values.push_back(0); reached.contains(values.back());) ++values.back();
  }
  std::ptrdiff_t period = 1;
  while (!std::equal(values.begin() + period, values.end(), values.begin())) ++period;
  values.resize(period);
  return values;
}

TEST(Induction, ProvesNoLawOfListsThatBreaksLate) {
  Random random(2);
  int proved = 0;
  for (int i = 0; i < cases(12); ++i) {
    std::vector<std::size_t> takes;
    for (std::size_t take = 1, bits = random.between(1, 15); take < 5; ++take, bits /= 2)
      if (bits % 2 == 1) takes.push_back(take);
    const std::vector<int> values = period_for(takes);
    const std::string rules =
        fmt::format("position a: list\nmove replace(a, i, a[i] - k) for i in indices(a) for k in [{}]\n",
                    fmt::join(takes, ", "));
    const auto law_of = [&](std::string_view heaps) {
      return fmt::format("xor([[{}][x % {}] for x in {}])", fmt::join(values, ", "), values.size(), heaps);
    };
    SCOPED_TRACE(rules);
    proved += proves(rules, law_of("a"), Said::value) ? 1 : 0;
    EXPECT_FALSE(proves(rules, law_of("a[:299]"), Said::value));
    const std::string late = random.one_of(std::array{"len(a) >= 300", "i == 299", "a[i] > 10**9"});
    const auto with_change = [&](std::string_view change) {
      return fmt::format("{}move replace(a, i, a[i] {}) for i in indices(a) if {}", rules, change, late);
    };
    // A move that keeps the value. And one that undoes a move: the law obeys those rules, but hides draws.
    EXPECT_FALSE(proves(with_change(fmt::format("- {}", values.size())), law_of("a"), Said::value));
    EXPECT_FALSE(proves(with_change(fmt::format("+ {}", takes[0])), law_of("a") + " == 0"));
  }
  EXPECT_GT(proved, cases(12) / 2);
}

TEST(Induction, ProvesNoLawOfParametersThatBreaksLate) {
  Random random(3);
  for (int i = 0; i < cases(20); ++i) {
    const std::size_t least = random.between(1, 4);
    const std::string most = fmt::format("({} * m + {})", random.between(1, 3), least + random.between(0, 3));
    const auto holds_with = [&](std::string_view end, std::string_view more) {
      return proves(fmt::format("param m = 2\nposition n\nmove n - k for k in {}..{}\n{}", least, end, more),
                    fmt::format("n % ({0} + {1}) < {0}", least, most), Said::loss, {"m"});
    };
    SCOPED_TRACE(fmt::format("{}..{}", least, most));
    EXPECT_TRUE(holds_with(most, ""));
    EXPECT_FALSE(holds_with(fmt::format("min({}, 10**9)", most), ""));
    EXPECT_FALSE(holds_with(most, "win if m == 10**9 and n == 0"));
    EXPECT_FALSE(holds_with(most, fmt::format("move n + {} if m >= 10**9", least)));
  }
}

TEST(Induction, ProvesNoLawThatHidesACycle) {
  for (const char* rules :
       {"position n\nmove n xor 1", "position n\nmove n + 1", "position n\nmove abs(n - 1)"})
    EXPECT_FALSE(proves(rules, "n % 2 == 0")) << rules;
  EXPECT_TRUE(proves("position n\nmove n - 1", "n % 2 == 0"));
  const std::string nim = "position a: list\nmove replace(a, i, v) for i in indices(a) for v in 0..a[i]";
  EXPECT_TRUE(proves(nim + " - 1", "xor(a) == 0"));
  EXPECT_FALSE(proves(nim + " + 1 if v != a[i]", "xor(a) == 0"));
  EXPECT_FALSE(proves("position n\nmove n - 1", "def f(x) = 1 - f(x)\nf(n)"));
}

}  // namespace
}  // namespace nimber::induction

// What threads may share.
#include <gtest/gtest.h>

#include <latch>
#include <thread>

#include "cases.hpp"
#include "compiled.hpp"
#include "core/parallel.hpp"
#include "language/search/program_search.hpp"
#include "model/tuples.hpp"
#include "plain_bits.hpp"
#include "random_rules.hpp"
#include "search/parts/part_search.hpp"

namespace nimber::testing {
namespace {

TEST(Threads, OfACrewEndEachJobBeforeTheNext) {
  Crew crew;
  for (unsigned job = 0; job < 2000; ++job) {
    const unsigned threads = 1 + job % 4;
    const bool needs_all = job % 3 == 0;
    std::latch all_begun(threads);
    std::vector<int> calls(threads);
    crew.run(threads, [&](unsigned worker) {
      if (needs_all) all_begun.arrive_and_wait();
      ++calls.at(worker);
    });
    ASSERT_EQ(calls[0], 1);
    ASSERT_EQ(std::ranges::max(calls), 1);
    ASSERT_TRUE(!needs_all || std::ranges::min(calls) == 1);
  }
}

TEST(Threads, OfACrewPassOnAnErrorAndWorkOn) {
  Crew crew;
  for (const unsigned failing : {0, 2, 1}) {
    std::latch all_begun(3);
    const auto work = [&](unsigned worker) {
      all_begun.arrive_and_wait();
      if (worker == failing) throw std::domain_error("failed");
    };
    EXPECT_THROW(crew.run(3, work), std::domain_error);
    EXPECT_NO_THROW(crew.run(3, [](unsigned /*worker*/) {}));
  }
}

TEST(Threads, ShareOneProgram) {
  Budget budget;
  const ProgramPointer program = compiled(
      "param s = [1, 3, 4]\nposition n\nlet d = divisors(n)\nmove n - k - len(d) for k in s", budget);
  const auto notation = std::make_shared<TupleNotation>("rules", program->vocabulary, program->start);
  const auto values_to = [&](int last) {
    Budget own;
    const auto search = make_program_searcher(program, notation, own);
    std::vector<std::int64_t> values;
    for (int n = 0; n <= last; ++n) values.push_back(search->evaluate({Quantity::value}, state_of(n)).code);
    return values;
  };
  std::array<std::vector<std::int64_t>, 4> found;
  std::vector<std::jthread> threads;
  for (auto& values : found) threads.emplace_back([&] { values = values_to(5000); });
  threads.clear();
  const std::vector<std::int64_t> alone = values_to(5000);
  EXPECT_GT(std::ranges::max(alone), 1);
  for (const auto& values : found) EXPECT_EQ(values, alone);
}

/// The first three cells are a part of their own. A key has its cells three times, so that it could be torn.
class RemovalSpace final : public PartSpace {
 public:
  explicit RemovalSpace(std::vector<Removal> moves) : PartSpace(3, true), moves_(std::move(moves)) {}

  static void add_parts(std::uint32_t set, OptionList& options) {
    for (const std::uint32_t part : {set & 0x7, set & ~0x7U}) std::fill_n(options.add_part(), 3, part);
  }

  void list_options(const KeyWord* part, OptionList& options) override {
    const auto set = static_cast<std::uint32_t>(part[2]);
    for (const auto& [needed, taken] : moves_) {
      if ((set & needed) != needed) continue;
      add_parts(set & ~taken, options);
      if (!options.end_option()) return;
    }
  }

  [[nodiscard]] int weight(const KeyWord* part) const override { return std::popcount(part[0]); }

 private:
  std::vector<Removal> moves_;
};

TEST(Threads, FillATableAsOneDoes) {
  const auto fill = [](std::string_view text, Quantity quantity, Word side, unsigned threads) {
    Budget budget({.seconds = 0, .threads = threads, .steps_to_interpret = kNoEnd, .steps_as_written = 0});
    const auto search =
        make_program_searcher(compiled(text, budget), std::make_shared<TupleNotation>("rules"), budget);
    Words results;
    for (Word a = side; a >= 0; a -= 7) results.push_back(search->evaluate({quantity}, State{a, side}).code);
    EXPECT_FALSE(search->remarks().empty());
    results.push_back(static_cast<Word>(budget.steps()));
    return results;
  };
  const std::array<std::tuple<std::string_view, Quantity, Word>, 3> jobs{
      {{"position a, b\nmove (a - k, b) for k in 1..a if gcd(k, b) == 1\nmove (a, b - 1)", Quantity::value,
        200},
       {"position a, b\nmove (a - k, b - k) for k in 1..a/2\nmove (a, b - k) for k in 1..b", Quantity::value,
        600},
       {"position a, b\nmove (a - 1, b) gain a * b % 7\nmove (a, b - 2) gain a % 5", Quantity::score, 900}}};
  for (const auto& [text, quantity, side] : jobs) {
    for (const unsigned threads : {2, 4})
      EXPECT_EQ(fill(text, quantity, side, threads), fill(text, quantity, side, 1)) << text;
  }
}

TEST(Threads, ShareAHashedSearchAsOneDoes) {
  const auto solve = [](std::string_view text, Steps round, unsigned threads) {
    Budget budget({.seconds = 0, .threads = threads, .steps_to_interpret = kNoEnd, .steps_to_share = round});
    const ProgramPointer program = compiled(text, budget);
    const auto search = make_program_searcher(program, std::make_shared<TupleNotation>("rules"), budget);
    const Goal goal = Goal::exhaustive(program->has_scores()       ? Quantity::score
                                       : program->has_other_ends() ? Quantity::winner
                                                                   : Quantity::value);
    std::string answer;
    try {
      const auto ask = [&] {
        answer = std::to_string(search->evaluate(goal, program->start.value()[0]).code);
      };
      for (Steps steps = 1000; !budget.finishes_within(steps, ask);) steps *= 2;
    } catch (const RuleError& error) {
      answer = error.what();
    }
    return std::pair(answer, budget.steps());
  };
  RandomRules random(5);
  std::vector<std::string> texts{
      "position a: list\nstart [9, 8, 7, 9, 6]\nmove replace(a, i, a[i] - k) for i in indices(a) for k in "
      "1..a[i] if k != i + 2",
      "position s: string\nstart \"0\" * 13\nmove replace(s, i, \"1\") gain i * count(s[:i], \"1\") % 7 for "
      "i in indices(s) if s[i] == \"0\""};
  while (std::ssize(texts) < cases(200)) texts.push_back(random.next());
  int shared = 0;
  for (const std::string& text : texts) {
    const auto alone = solve(text, kNoEnd, 1);
    const Steps round = 1 + alone.second / 40;
    const auto in_turns = solve(text, round, 1);
    ASSERT_EQ(in_turns.first, alone.first) << text;
    ASSERT_EQ(solve(text, round, 2), in_turns) << text;
    shared += in_turns.second != alone.second ? 1 : 0;
  }
  EXPECT_GT(shared, std::ssize(texts) / 3);
}

TEST(Threads, ShareATableThatGrowsOrForgets) {
  constexpr std::size_t kCells = 18;
  Random random(1);
  std::vector<Removal> moves{{0b011, 0b011}, {0b100, 0b110}};
  while (moves.size() < 40) {
    const std::uint32_t pair = 1U << random.between(3, kCells - 1) | 1U << random.between(3, kCells - 1);
    moves.push_back({pair, pair});
  }
  const PlainBits plain = plain_removals(kCells, moves);
  RemovalSpace space(moves);
  for (const std::size_t bytes : {200'000, 100'000'000}) {
    Budget budget({.seconds = 0, .bytes = bytes, .threads = 4});
    PartSearch search(space, budget);
    for (std::uint32_t hole = 1U << kCells; hole > 0; hole /= 4) {
      const std::uint32_t set = ((1U << kCells) - 1) & ~hole;
      const auto sum = [&](OptionList& options) { RemovalSpace::add_parts(set, options); };
      EXPECT_FALSE(search.has_value(sum, plain[set].value + 1));
      EXPECT_EQ(search.value(sum), plain[set].value);
    }
    EXPECT_GT(search.nodes(), 10'000);
    EXPECT_EQ(search.parts_stored() < search.nodes() / 4, bytes < 1'000'000);
  }
}

}  // namespace
}  // namespace nimber::testing

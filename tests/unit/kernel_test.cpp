// Each fast kernel against the plain one, on every vector target and at several thread counts.
#include "heaps/kernels/kernel.hpp"

#include <gtest/gtest.h>

#include "cases.hpp"
#include "core/vector_choice.hpp"
#include "heaps/heap_rule.hpp"
#include "heaps/heap_sequence.hpp"
#include "heaps/kernels/guesser.hpp"
#include "heaps/kernels/pairs.hpp"

namespace nimber::testing {
namespace {

constexpr const char* kGrundysGame = "4!.0";

std::vector<std::uint32_t> values_of(const ValueTable& table) {
  std::vector<std::uint32_t> values(table.size());
  for (std::size_t heap = 0; heap < values.size(); ++heap) values[heap] = table[heap];
  return values;
}

std::vector<std::uint32_t> plain_values(const HeapRule& rule, std::size_t count) {
  Budget budget({.seconds = 0});
  ValueTable table(budget);
  make_plain_kernel(rule, table, budget)->extend(count);
  return values_of(table);
}

/// In uneven steps, and now and then with a new kernel, as after a checkpoint.
std::vector<std::uint32_t> fast_values(const HeapRule& rule, std::size_t count, unsigned threads) {
  Budget budget({.seconds = 0, .threads = threads});
  ValueTable table(budget);
  Random random(threads);
  std::unique_ptr<Kernel> kernel;
  while (table.size() < count) {
    if (!kernel || random.between(0, 3) == 0) kernel = make_kernel(rule, table, budget);
    const std::size_t next = std::min(count, table.size() + random.between(1, count / 2));
    kernel->extend(next);
    if (table.size() < next) make_plain_kernel(rule, table, budget)->extend(next);
  }
  return values_of(table);
}

class Kernels : public ::testing::Test {
 protected:
  void SetUp() override {
    // The last has no vectors, and a sanitizer would watch it lane by lane.
    const int last = static_cast<int>(kIsSanitized ? VectorSet::sse4 : VectorSet::assumed);
    while (static_cast<int>(targets_.back()) < last)
      targets_.push_back(static_cast<VectorSet>(static_cast<int>(targets_.back()) + 1));
  }
  void TearDown() override { vector_set() = targets_[0]; }

  /// The targets and thread counts take turns, unless `every_way`. With a sanitizer they always do.
  void expect_as_plain(const HeapRule& rule, std::size_t count, bool every_way = true) {
    const std::vector<std::uint32_t> expected = plain_values(rule, count);
    for (std::size_t i = 0; i < (every_way && !kTriesAShare ? targets_.size() : 1); ++i, ++turn_) {
      const VectorSet target = targets_[turn_ % targets_.size()];
      const unsigned threads = std::array{2U, 1U, 3U, 2U, 8U, 1U, 2U}[turn_ % 7];
      vector_set() = target;
      const std::vector<std::uint32_t> values = fast_values(rule, count, threads);
      ASSERT_EQ(std::ranges::mismatch(values, expected).in2 - expected.begin(), count)
          << rule.identity() << " on vector set " << static_cast<int>(target) << " with " << threads
          << " threads";
    }
  }

  /// For tables too long for the plain kernel: the definition at some heaps, given the values below.
  static void expect_least_unreached(std::string_view code, std::size_t count) {
    const HeapRule rule = parse_code(code);
    const std::vector<std::uint32_t> values = fast_values(rule, count, 2);
    Budget budget({.seconds = 0});
    ValueTable table(budget);
    const std::unique_ptr<Kernel> plain = make_plain_kernel(rule, table, budget);
    for (std::size_t heap = 0; heap < count; ++heap) {
      heap % 4099 == 0 ? plain->extend(heap + 1) : table.push_back(values[heap]);
      ASSERT_EQ(table[heap], values[heap]) << code << " at " << heap;
    }
  }

  std::vector<VectorSet> targets_{vector_set()};
  std::size_t turn_ = 0;
};

TEST_F(Kernels, AgreeOnSparseGames) {
  for (const char* code : {"0.16", "0.56", "0.104", "0.106", "0.454", "0.354", "0.161", "0.376", "0.127"}) {
    expect_as_plain(parse_code(code), 20'000);
  }
}

TEST_F(Kernels, AgreeWhileRareHeapsKeepComing) {
  for (const char* code : {kGrundysGame, "0.36", "0.14"}) expect_as_plain(parse_code(code), 40'000);
}

TEST_F(Kernels, AgreeWhereUnequalPartsMeetAColouringByParity) {
  for (const char* code : {"0.105!", "0.05!07!", "0.2006!", "0.304!3"})
    expect_as_plain(parse_code(code), 8000);
}

// Takes that lie close together share their work, and those that lie far apart cannot.
TEST_F(Kernels, AgreeOnSplitsAfterShortAndLongTakes) {
  for (const char* code : {"4.007", "0.744", "4!.06"}) expect_as_plain(parse_code(code), 7000, false);
  for (const std::size_t gap : {29, 30, 31, 32, 140}) {
    const std::string code = "0.16" + std::string(gap - 1, '0') + "4";
    expect_as_plain(parse_code(code), 7000, false);
    expect_least_unreached(code, 66'000);
  }
}

TEST_F(Kernels, AgreeOnDenseGames) {
  for (const char* code : {"0.007", "0.04", "0.76"}) expect_as_plain(parse_code(code), 9000);
}

TEST_F(Kernels, TakeTheSameStepsOnEveryMachine) {
  for (const char* code : {"0.6", "0.007", "0.104", "0.3F"}) {
    std::set<Steps> steps;
    for (const VectorSet target : targets_) {
      vector_set() = target;
      Budget budget({.seconds = 0, .threads = static_cast<unsigned>(1 + turn_++ % 3)});
      HeapSequence(parse_code(code), budget).reach(cases(6000));
      steps.insert(budget.steps());
    }
    EXPECT_EQ(steps.size(), 1U) << code;
  }
}

TEST_F(Kernels, AgreeOnRandomCodes) {
  Random random(2);
  for (int i = 0; i < cases(150) && !HasFailure(); ++i) {
    std::string code = std::array{"0.", "0.", "0.", "4.", "4!."}[i % 5];
    for (std::size_t length = random.between(2, 5); length > 0; --length) {
      code += static_cast<char>('0' + random.between(0, 7));
      if (code.back() >= '4' && random.between(0, 5) == 0) code += '!';
    }
    expect_as_plain(parse_code(code), 6000, false);
  }
}

TEST_F(Kernels, HoldFarIntoASequence) {
  for (const char* code : {"0.6", kGrundysGame, "0.143", "0.204"})
    expect_least_unreached(code, kTriesAShare ? 70'000 : 300'000);
  expect_least_unreached("4.007", 70'000);
}

// The last rare heap of 0.16 is 13,935. Shorter rows leave some pairings to the table, and fill up often.
TEST_F(Kernels, GuessAlikeWithRowsOfAnyLength) {
  constexpr std::size_t kKnown = 14'001;
  const HeapRule rule = parse_code("0.16");
  const std::vector<std::uint32_t> expected = plain_values(rule, 30'000);
  const Splitting moves(rule);
  for (const std::size_t most_history : {600, 5000, 1'000'000}) {
    Budget budget;
    std::vector<Value> g(expected.begin(), expected.begin() + kKnown);
    g.resize(expected.size());
    SparseSpace space(moves, budget);
    space.update(g.data(), kKnown);
    Guesser guesser(moves, space, space.colouring(), budget, most_history);
    for (const std::size_t first : {kKnown, g.size() - 77, kKnown + 4000}) {
      std::fill(g.begin() + static_cast<std::ptrdiff_t>(first), g.end(), 0);
      guesser.forget_from(first);
      EXPECT_EQ(guesser.guess(g.data(), first, g.size()), g.size());
      EXPECT_TRUE(std::ranges::equal(g, expected)) << most_history << " bytes, from " << first;
    }
  }
}

TEST_F(Kernels, AgreeOnSubtractionSets) {
  expect_as_plain(family_rule("squares"), 90'000);
  for (const HeapRule& rule :
       {family_rule("primes"), family_rule("fibonacci"), parse_code("0.0[30]"), parse_code("0.32[013]")})
    expect_as_plain(rule, 5000);
  Random random(3);
  for (int i = 0; i < cases(40) && !HasFailure(); ++i) {
    std::vector<Take> takes{single_take(1000)};
    for (std::size_t more = random.between(1, 200); more > 0; --more) {
      const std::size_t least = random.between(1, 3000);
      takes.push_back({least, least + random.between(0, i % 2 == 0 ? 2 : 30)});
    }
    expect_as_plain(merge_takes(takes), 8000, false);
  }
}

TEST_F(Kernels, HandOverWhenValuesOutgrowThem) {
  std::vector<Take> takes{{1, 1500}};
  for (int take = 1502; take < 2500; take += 2) takes.push_back(single_take(take));
  expect_as_plain(merge_takes(takes), 6000);
}

TEST_F(Kernels, WidenValuesPastSixteenBits) {
  Budget budget;
  HeapSequence sequence(merge_takes({{1, 70'000}, {70'002, 70'002}}), budget);
  EXPECT_EQ(sequence.value(69'999), 69'999);
  EXPECT_EQ(sequence.table()[65'535], 65'535);
  EXPECT_EQ(sequence.table().bytes_per_value(), 4);
}

TEST_F(Kernels, SiftAsTheyMark) {
  Random random(4);
  std::vector<Value> g(9000);
  for (Value& value : g)
    value = static_cast<Value>(random.between(0, random.between(0, 9) == 0 ? UINT16_MAX : 2047));
  for (const VectorSet target : targets_) {
    vector_set() = target;
    for (const std::size_t end : {1, 70, 1024, 1025, 1100, 2049, 4400}) {
      std::vector<std::uint8_t> expected(kValueCount);
      std::vector<std::uint8_t> sifted(kValueCount);
      for (std::size_t a = 1; a < end; ++a) expected[g[a] ^ g[8999 - a]] = 1;
      sift_pairs(g.data(), 8999, 1, end, sifted.data());
      EXPECT_TRUE(std::equal(sifted.begin(), sifted.begin() + kSiftedValues, expected.begin()))
          << "vector set " << static_cast<int>(target) << " to " << end;
    }
  }
}

}  // namespace
}  // namespace nimber::testing

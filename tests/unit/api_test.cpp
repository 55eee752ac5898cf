// The public API, at the edges of machine words. GMP's own classes are the reference for big numbers.
#include <gmpxx.h>
#include <gtest/gtest.h>

#include "nimber/nimber.hpp"

namespace nimber {
namespace {

Integer to_integer(const mpz_class& number) {
  const Integer size = Integer::parse(mpz_class(abs(number)).get_str());
  return number < 0 ? -size : size;
}

std::vector<mpz_class> boundaries() {
  std::vector<mpz_class> numbers{0, 1, 2, 7};
  for (const unsigned bits : {31, 32, 61, 62, 63, 64, 127, 128}) {
    for (const int offset : {-1, 0, 1}) numbers.emplace_back((mpz_class(1) << bits) + offset);
  }
  return numbers;
}

TEST(Integer, ComputesAsGmpDoesAtEveryBoundary) {
  std::vector<mpz_class> numbers = boundaries();
  for (const mpz_class& number : boundaries()) numbers.emplace_back(-number);
  for (const mpz_class& a : numbers) {
    EXPECT_EQ(to_integer(a).to_string(), a.get_str());
    EXPECT_EQ(to_integer(a).to_int64(), a.fits_slong_p() ? std::optional(a.get_si()) : std::nullopt);
    for (const mpz_class& b : numbers) {
      const Integer x = to_integer(a);
      const Integer y = to_integer(b);
      EXPECT_EQ(x + y, to_integer(a + b));
      EXPECT_EQ(x - y, to_integer(a - b));
      EXPECT_EQ(x * y, to_integer(a * b));
      EXPECT_EQ(x ^ y, to_integer(a ^ b));
      EXPECT_EQ(x & y, to_integer(a & b));
      EXPECT_EQ(x < y, a < b);
      if (b == 0) continue;
      mpz_class quotient;
      mpz_fdiv_q(quotient.get_mpz_t(), a.get_mpz_t(), b.get_mpz_t());
      EXPECT_EQ(x / y, to_integer(quotient));
      EXPECT_EQ(x % y, to_integer(a - quotient * b));
    }
  }
  EXPECT_EQ(Integer(UINT64_MAX).to_string(), "18446744073709551615");
  EXPECT_EQ(Integer(INT64_MIN).to_int64(), INT64_MIN);
  EXPECT_THROW(Integer(1) / 0, InputError);
}

TEST(Integer, ReadsEverySpelling) {
  EXPECT_EQ(Integer::parse("1_000_000"), 1'000'000);
  EXPECT_EQ(Integer::parse("010"), 10);
  EXPECT_EQ(Integer::parse("1e9+7"), 1'000'000'007);
  EXPECT_EQ(Integer::parse("2^64-1"), UINT64_MAX);
  EXPECT_EQ(Integer::parse("10^100").to_string(), "1" + std::string(100, '0'));
  for (const char* text : {"", "3+4", "-1", "2.5", "1 2", "1e", "2^", "0x10", "2^1-3"}) {
    EXPECT_THROW(Integer::parse(text), InputError) << text;
  }
  EXPECT_THROW(Integer::parse("10^10^10"), Error);
  EXPECT_THROW(Integer::parse("1e10000000"), LimitError);
}

TEST(Api, SolvesNimAndBashAtEveryBoundary) {
  for (const mpz_class& n : boundaries()) {
    const Integer heap = to_integer(n);
    const HeapSolution nim = solve_nim({heap, heap, 1});
    EXPECT_EQ(nim.value, 1);
    EXPECT_EQ(nim.winning_moves,
              n % 2 == 0 ? std::vector<HeapMove>({{2, 1}}) : std::vector<HeapMove>({{0, 1}, {1, 1}, {2, 1}}));
    if (n == 0) continue;
    EXPECT_EQ(solve_bash(heap, {3 * (heap + 1)}).winner, Winner::second);
    EXPECT_EQ(solve_bash(heap, {3 * (heap + 1) + heap}).winning_moves, std::vector<HeapMove>({{0, heap}}));
  }
}

/// For a = floor(k * phi): a^2 - ak - k^2 changes sign between a and a + 1.
bool is_losing_pair(const mpz_class& x, const mpz_class& y) {
  const mpz_class a = std::min(x, y);
  const mpz_class k = abs(x - y);
  return a * a - a * k - k * k <= 0 && (a + 1) * (a + 1) - (a + 1) * k - k * k > 0;
}

TEST(Api, SolvesWythoffAtFibonacciDifferencesAndEveryBoundary) {
  std::vector<mpz_class> differences = boundaries();
  for (const char* k :
       {"1920767766", "1920767767", "1358187913", "8249634742471189717", "8249634742471189718"})
    differences.emplace_back(k);
  for (unsigned i = 1; i < 200; ++i) differences.emplace_back(fibonacci(mpz_class(i)));
  for (const mpz_class& k : differences) {
    const mpz_class golden = (k + sqrt(5 * k * k)) / 2;
    for (mpz_class a = golden == 0 ? golden : golden - 1; a <= golden + 1; ++a) {
      const WythoffSolution solution = solve_wythoff(to_integer(a + k), to_integer(a));
      EXPECT_EQ(solution.winner == Winner::second, is_losing_pair(a, a + k)) << a << " " << k;
      for (const auto& [from_a, from_b] : solution.winning_moves) {
        EXPECT_TRUE(from_a == 0 || from_b == 0 || from_a == from_b);
        EXPECT_TRUE(is_losing_pair(a + k - mpz_class(from_a.to_string()), a - mpz_class(from_b.to_string())));
      }
    }
  }
}

TEST(Api, SolvesPurchasesAtEveryScale) {
  for (const mpz_class& n : boundaries()) {
    const Integer coin = to_integer(n + 1);
    const std::vector<Integer> prices{5 * coin, 6 * coin, 7 * coin, 8 * coin, 9 * coin};
    EXPECT_EQ(solve_purchase(prices, 10 * coin, 10 * coin).winner, Winner::second);
    EXPECT_EQ(solve_purchase(prices, 12 * coin, 8 * coin).winning_item_counts, std::vector<std::size_t>{1});
  }
}

TEST(Api, SolvesPositionsInText) {
  const Solution solution = solve("NIM [3, 4, 5]");
  EXPECT_EQ(solution.position, "nim 3 4 5");
  EXPECT_EQ(solution.value, 2);
  ASSERT_EQ(solution.winning_moves.size(), 1);
  EXPECT_EQ(solution.winning_moves[0].text, "take 2 from heap 1");
  EXPECT_EQ(solution.winning_moves[0].to, "nim 1 4 5");
  EXPECT_EQ(solve("nim 1 1", {.misere = true}).winner, Winner::first);
  EXPECT_EQ(solve("rules 10", {.rules = "position n\nmove n - k for k in 1..3"}).value, 2);
}

TEST(Api, ThrowsTypedErrors) {
  EXPECT_THROW(solve_nim({-1}), InputError);
  EXPECT_THROW(solve_bash(0, {1}), InputError);
  EXPECT_THROW(solve_wythoff(1, -1), InputError);
  EXPECT_THROW(solve_purchase({-1}, 1, 1), InputError);
  EXPECT_THROW(solve("nim @heaps.txt"), InputError);
  EXPECT_THROW(solve("grundy 1e18", {.time_limit_seconds = 0.05}), LimitError);
  EXPECT_THROW(solve("grundy 300", {.misere = true, .memory_limit = 1 << 20}), LimitError);
}

}  // namespace
}  // namespace nimber

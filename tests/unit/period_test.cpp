// What a theorem proves must hold far beyond the heaps that it looked at, for values and for moves.
#include <gtest/gtest.h>

#include "exhaustive.hpp"
#include "heaps/heap_sequence.hpp"
#include "positions/position_reader.hpp"
#include "solver/solve.hpp"

namespace nimber::testing {
namespace {

/// False if no period is proved within `reach` heaps.
bool expect_period_to_hold(const std::string& name, std::size_t reach) {
  Budget budget({.seconds = 0});
  PositionReader reader({}, budget);
  HeapSequence* sequence = reader.game(name)->sequence.get();
  if (sequence == nullptr) return false;
  sequence->reach(reach);
  if (!sequence->period()) return false;
  const ProvedPeriod period = *sequence->period();

  const std::size_t count = 4 * period.checked_to + 100;
  ValueTable g(budget);
  make_plain_kernel(sequence->rule(), g, budget)->extend(count);
  const auto fits = [&](std::size_t heap, std::size_t length) {
    return (std::int64_t{g[heap + length]} - g[heap]) * static_cast<std::int64_t>(period.length) ==
           period.saltus * static_cast<std::int64_t>(length);
  };
  const auto fits_from_preperiod = [&](std::size_t length) {
    for (std::size_t heap = period.preperiod; heap + length < count; ++heap) {
      if (!fits(heap, length)) return false;
    }
    return true;
  };
  EXPECT_TRUE(fits_from_preperiod(period.length)) << name;
  EXPECT_TRUE(period.preperiod == 0 || !fits(period.preperiod - 1, period.length)) << name;
  for (std::size_t shorter = 1; shorter < period.length; ++shorter)
    EXPECT_FALSE(fits_from_preperiod(shorter)) << name;
  if (sequence->rule().most_parts() > 2) return true;

  for (std::size_t heap = count - 3; heap < count; ++heap) {
    const Position position = reader.position(fmt::format("{} {} + nim {}", name, heap, heap % 3));
    PlacedMoves expected = all_moves(position);
    std::erase_if(expected, [&](const PlacedMove& move) {
      const Position after = position.after(move);
      Integer total = after.parts[1].states.numbers()[0];
      for (const Integer& part : after.parts[0].states.numbers()) total ^= g[saturated_size(part)];
      return total != 0;
    });
    const Verdict verdict = solve(position, {}, budget);
    EXPECT_EQ(verdict.winning.total(), Integer(expected.size())) << position.text(Detail::full);
    expected.resize(std::min(expected.size(), Question().max_moves));
    EXPECT_EQ(verdict.winning.listed(), expected) << position.text(Detail::full);
  }
  return true;
}

std::string random_digits(Random& random, std::string_view digits, std::size_t most) {
  std::string text;
  for (std::size_t length = random.between(1, most); length > 0; --length) text += random.one_of(digits);
  return text;
}

TEST(ProvedPeriod, HoldsForOctalGames) {
  Random random(5);
  int proved = 0;
  for (int i = 0; i < 300; ++i) {
    const std::string code =
        std::array{"0.", "0.", "4.", "4!."}[i % 4] + random_digits(random, "01234567", 4);
    proved += expect_period_to_hold(code, 600) ? 1 : 0;
  }
  EXPECT_GT(proved, 80);
}

TEST(ProvedPeriod, HoldsForSubtractionAndAllButGames) {
  Random random(6);
  int proved = 0;
  for (int i = 0; i < 200; ++i) {
    proved +=
        expect_period_to_hold("0." + random_digits(random, "000333312", 12) + (i % 2 == 0 ? "[3]" : ""), 2000)
            ? 1
            : 0;
  }
  EXPECT_GT(proved, 150);
}

TEST(ProvedPeriod, HoldsForHexadecimalGames) {
  Random random(7);
  int proved = 0;
  for (int i = 0; i < 60; ++i) {
    proved +=
        expect_period_to_hold(
            "0." + random_digits(random, "0123456789ABCDEF", 1) + random_digits(random, "89ABCDEF", 1), 500)
            ? 1
            : 0;
  }
  EXPECT_GT(proved, 10);
}

}  // namespace
}  // namespace nimber::testing

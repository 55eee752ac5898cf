#include "problems/input/tokens.hpp"

#include <gtest/gtest.h>

#include "cases.hpp"
#include "core/vector_choice.hpp"

namespace nimber::testing {
namespace {

TEST(Tokens, AreReadAlikeWithEverySetOfVectors) {
  Random random(1);
  std::string text(kLookBack, ' ');
  std::vector<std::int64_t> expected;
  while (expected.size() < 3000) {
    std::string token(random.between(1, expected.size() < 1000 ? 7 : 18), '0');
    for (char& digit : token) digit = static_cast<char>('0' + random.between(0, 9));
    expected.push_back(token.size() < kLookBack ? std::stoll(token) : -1);
    text += token + std::string(random.between(1, 2), random.one_of(std::string(" \t\r\n")));
  }
  const std::size_t end = text.size();
  text.append(kSlack, 'x');
  const VectorSet best = vector_set();
  for (int set = static_cast<int>(best); set <= static_cast<int>(VectorSet::assumed); ++set) {
    vector_set() = static_cast<VectorSet>(set);
    std::vector<std::uint32_t> ends(expected.size() + kSlack);
    std::vector<std::int64_t> numbers(ends.size());
    EXPECT_FALSE(find_token_ends(text.data(), end - 1, end + 1, ends.data()).are_digits);
    const auto [count, are_digits] = find_token_ends(text.data(), kLookBack, end, ends.data());
    EXPECT_TRUE(are_digits);
    EXPECT_TRUE(read_short_numbers(text.data(), ends.data(), 1000, numbers.data()));
    EXPECT_FALSE(read_short_numbers(text.data(), ends.data(), count, numbers.data()));
    numbers.resize(count);
    EXPECT_EQ(numbers, expected) << "vector set " << set;
  }
  vector_set() = best;
}

}  // namespace
}  // namespace nimber::testing

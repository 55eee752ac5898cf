// What threads may share.
#include <gtest/gtest.h>

#include <thread>

#include "compiled.hpp"
#include "language/search/program_search.hpp"
#include "model/tuples.hpp"

namespace nimber::testing {
namespace {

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

}  // namespace
}  // namespace nimber::testing

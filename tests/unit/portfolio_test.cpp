#include <gmock/gmock.h>

#include "planner/tuning.hpp"

namespace nimber::testing {
namespace {

/// Needs a number of steps, and keeps what it has done between turns.
struct Worker {
  Method method(Effort effort) {
    return {effort, [this] {
              for (; done < needed; done += 100) budget.spend(100);
              return has_finished = true;
            }};
  }

  Budget& budget;
  Steps needed;
  Steps done = 0;
  bool has_finished = false;
};

class Portfolios : public ::testing::Test {
 protected:
  Budget budget_{{.seconds = 0}};
  Worker endless_{budget_, kNoEnd};
  Worker quick_{budget_, 5 * tuning::kMillion};
};

TEST_F(Portfolios, WasteOnlyAConstantFactorOnAMethodThatNeverEnds) {
  Portfolio portfolio(budget_);
  portfolio.add(endless_.method({}));
  portfolio.add(quick_.method({}));
  portfolio.run([&] { return quick_.has_finished ? Wanted::nothing : Wanted::answer; });
  EXPECT_TRUE(quick_.has_finished);
  EXPECT_GT(endless_.done, quick_.needed / 3);
  EXPECT_LT(endless_.done, 3 * quick_.needed);
}

TEST_F(Portfolios, GiveASecondTryToAMethodThatAnotherCrowdedOut) {
  bool is_memory_taken = false;
  int refusals = 0;
  Portfolio portfolio(budget_);
  portfolio.add({{}, [&] {
                   is_memory_taken = true;
                   quick_.method({}).advance();
                   is_memory_taken = false;
                   return true;
                 }});
  const Method& crowded = portfolio.add({{}, [&] {
                                           if (!is_memory_taken) return true;
                                           ++refusals;
                                           throw LimitError("no room");
                                         }});
  portfolio.run([] { return Wanted::answer; });
  EXPECT_EQ(refusals, 1);
  EXPECT_EQ(crowded.limit, std::nullopt);
}

TEST_F(Portfolios, CountAsCutShortIfTheClockDeniesAMethodItsTurn) {
  Budget late({.seconds = 1e-9});
  bool had_turn = false;
  Portfolio portfolio(late);
  portfolio.add({{}, []() -> bool { throw LimitError("not tame"); }});
  portfolio.add({{}, [&] { return had_turn = true; }});
  portfolio.run([] { return Wanted::answer; });
  EXPECT_FALSE(had_turn);
  EXPECT_TRUE(late.was_cut_short());
}

TEST_F(Portfolios, SlowAMethodDownAfterItsHeadStart) {
  quick_.needed = 100 * tuning::kMillion;
  Portfolio portfolio(budget_);
  portfolio.add(endless_.method({.head_start = tuning::kMillion, .slowdown = 1000}));
  portfolio.add(quick_.method({}));
  portfolio.run([&] { return quick_.has_finished ? Wanted::nothing : Wanted::answer; });
  EXPECT_NEAR(static_cast<double>(endless_.done), 1e6, 1e5);
}

TEST_F(Portfolios, GiveExtrasASmallEffortUnlessThorough) {
  for (const bool is_thorough : {false, true}) {
    Worker extra{budget_, quick_.needed};
    Portfolio portfolio(budget_, is_thorough);
    portfolio.add(extra.method({.as_extra = tuning::kMillion}));
    portfolio.run([] { return Wanted::extras; });
    EXPECT_EQ(extra.has_finished, is_thorough);
    EXPECT_GE(extra.done, tuning::kMillion - 100);
  }
}

TEST_F(Portfolios, DoNotCountTheStepsOfTheOnlyHope) {
  bool was_counted = true;
  Portfolio portfolio(budget_);
  portfolio.add({{}, []() -> bool { throw LimitError("no room"); }});
  portfolio.add({{}, [&] { return (was_counted = budget_.is_counting()), true; }});
  portfolio.add({{}, [] { return ADD_FAILURE(), true; }, [] { return false; }});
  portfolio.run([] { return Wanted::answer; });
  EXPECT_FALSE(was_counted);
  EXPECT_EQ(portfolio.limit(), "no room");
}

}  // namespace
}  // namespace nimber::testing

#include "core/budget.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <thread>

#include "cases.hpp"
#include "core/files.hpp"
#include "core/integer_math.hpp"
#include "platform/machine.hpp"
#include "search/state_array.hpp"

namespace nimber::testing {
namespace {

std::size_t group_limit_with(const std::vector<std::pair<std::string, std::string>>& files,
                             decltype(&control_group_limit) read = control_group_limit) {
  const std::filesystem::path root = ::testing::TempDir() + "nimber-groups-" + std::to_string(getpid());
  for (const auto& [path, text] : files) {
    std::filesystem::create_directories((root / path).parent_path());
    write_file(root / path, text);
  }
  const std::size_t limit = read(root);
  std::filesystem::remove_all(root);
  return limit;
}

TEST(Budget, FollowsTheLowestControlGroup) {
  EXPECT_EQ(group_limit_with({{"proc/self/cgroup", "0::/job/step\n"},
                              {"sys/fs/cgroup/job/step/memory.max", "max\n"},
                              {"sys/fs/cgroup/job/memory.max", "5000\n"},
                              {"sys/fs/cgroup/other/memory.max", "7\n"}}),
            5000U);
  EXPECT_EQ(group_limit_with({{"proc/self/cgroup", "0::/\n"}, {"sys/fs/cgroup/memory.max", "900\n"}}), 900U);
  EXPECT_EQ(group_limit_with({{"proc/self/cgroup", "5:cpu:/a\n4:memory:/docker/1f\n"},
                              {"sys/fs/cgroup/memory/memory.limit_in_bytes", "800\n"}}),
            800U);
  EXPECT_EQ(group_limit_with({}), SIZE_MAX);
}

TEST(Budget, FollowsTheQuotaOfProcessorTime) {
  EXPECT_EQ(group_limit_with({{"proc/self/cgroup", "0::/job/step\n"},
                              {"sys/fs/cgroup/job/step/cpu.max", "max 100000\n"},
                              {"sys/fs/cgroup/job/cpu.max", "250000 100000\n"}},
                             control_group_cores),
            3U);
  EXPECT_EQ(group_limit_with({{"proc/self/cgroup", "5:cpu,cpuacct:/\n"},
                              {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n"},
                              {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n"}},
                             control_group_cores),
            1U);
  EXPECT_EQ(group_limit_with({{"proc/self/cgroup", "5:cpu:/\n"},
                              {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n"},
                              {"sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"}},
                             control_group_cores),
            SIZE_MAX);
}

TEST(Budget, GivesLittleToALoopThatCatchesEachRefusal) {
  Budget budget({.seconds = 1e-9});
  for (int refusals = 0; refusals < 1000; ++refusals) {
    EXPECT_THROW(while (true) budget.spend(), LimitError);
  }
  EXPECT_LT(budget.steps(), 50'000U);
  EXPECT_TRUE(budget.was_cut_short());
}

TEST(Budget, EndsTheOuterWorkWhenItIsTheOuterStepsThatRunOut) {
  Budget budget({.seconds = 0});
  const auto spin = [&] {
    while (true) budget.spend();
  };
  int inner_ends = 0;
  EXPECT_FALSE(budget.finishes_within(250, [&] {
    while (!budget.finishes_within(100, spin)) ++inner_ends;
  }));
  EXPECT_EQ(inner_ends, 2);
  EXPECT_EQ(budget.steps(), 250U);
  EXPECT_FALSE(budget.was_cut_short());
}

TEST(Budget, CountsBigNumbersWhileInScope) {
  const Integer older = power(2, 800'000);
  Budget shared({.bytes = 1 << 20});
  {
    Budget budget({.bytes = 1 << 30, .shared = &shared});
    Numbers kept;
    const Budget::Scope scope(budget);
    const auto keep_many = [&] {
      for (int i = 0; i < 11; ++i) kept.push_back(older + i);
    };
    EXPECT_THROW(keep_many(), LimitError);
    EXPECT_GE(kept.size(), 7U);
    kept.resize(1);
    EXPECT_NEAR(shared.memory_used(), 0.1, 0.01);
  }
  EXPECT_EQ(shared.memory_used(), 0);
}

TEST(Budget, SeesMemoryThatNobodyCounted) {
  if (kIsSanitized) GTEST_SKIP() << "a sanitizer takes memory of its own";
  Budget budget({.bytes = resident_memory() + (8 << 20), .is_whole_process = true});
  const auto poll_later = [&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    budget.poll();
  };
  EXPECT_NO_THROW(poll_later());
  const std::string uncounted(2 * budget.memory_limit() + (8 << 20), 'x');
  EXPECT_THROW(poll_later(), LimitError);
  EXPECT_EQ(uncounted.find('y'), std::string::npos);
}

TEST(Budget, RefusesACopyOfAnArrayThatWouldEndTooLate) {
  Budget budget({.seconds = 0.1, .bytes = std::size_t{4} << 30});
  StateArray<std::uint8_t> array(2, budget);
  const auto keep = [](StateId /*id*/, std::uint8_t /*entry*/) {};
  ASSERT_TRUE(array.lay_out({1 << 15, 1 << 14}, array.store, keep));
  EXPECT_THROW(array.lay_out({1 << 15, 1 << 15}, array.store, keep), LimitError);
  EXPECT_EQ(array.store.sides[1], 1 << 14);
}

TEST(Budget, WritesHugeNumbersInPieces) {
  const std::size_t zeros = 1'300'000;
  EXPECT_EQ((power(10, zeros) + 42).to_string(), "1" + std::string(zeros - 2, '0') + "42");
  EXPECT_EQ((power(10, zeros) - 1).to_string(), std::string(zeros, '9'));
}

}  // namespace
}  // namespace nimber::testing

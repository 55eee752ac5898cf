// The files are those of the kernel's admin guide to cgroup-v2, cgroup-v1/memory and CFS bandwidth control,
// and of proc(5).
#include "platform/machine.hpp"

#include <absl/functional/function_ref.h>
#include <absl/strings/str_split.h>
#include <malloc.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <thread>
#include <vector>

namespace nimber {
namespace {

/// SIZE_MAX if the file is missing, or says "max".
std::size_t limit_in(const std::string& path) {
  std::size_t bytes = 0;
  return std::ifstream(path) >> bytes ? bytes : SIZE_MAX;
}

std::size_t page_bytes() { return static_cast<std::size_t>(sysconf(_SC_PAGESIZE)); }

/// SIZE_MAX if there is none.
std::size_t soft_limit(decltype(RLIMIT_AS) resource) {
  rlimit limit{};
  return getrlimit(resource, &limit) == 0 ? limit.rlim_cur : SIZE_MAX;
}

/// The lowest limit that `read` finds in the folders of the process's control group and those above it.
std::size_t lowest_in_groups(
    const std::string& root, const std::string& controller,
    absl::FunctionRef<std::size_t(const std::string& folder, bool is_unified)> read) {
  std::size_t least = SIZE_MAX;
  std::ifstream groups(root + "/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    // "0::/path" in version 2, and "4:memory:/path" in version 1.
    const std::vector<std::string> fields = absl::StrSplit(line, absl::MaxSplits(':', 2));
    if (fields.size() != 3) continue;
    const bool is_unified = fields[1].empty();
    if (!is_unified && fields[1].find(controller) == std::string::npos) continue;
    const std::string mount = root + "/sys/fs/cgroup/" + fields[1];
    // A container may see only its own group, at the top.
    for (std::string group = fields[2] + "/"; !group.empty();) {
      group.resize(group.rfind('/') == std::string::npos ? 0 : group.rfind('/'));
      least = std::min(least, read(mount + group, is_unified));
    }
  }
  return least;
}

}  // namespace

std::size_t control_group_limit(const std::string& root) {
  return lowest_in_groups(root, "memory", [](const std::string& folder, bool is_unified) {
    return limit_in(folder + (is_unified ? "/memory.max" : "/memory.limit_in_bytes"));
  });
}

std::size_t control_group_cores(const std::string& root) {
  return lowest_in_groups(root, "cpu", [](const std::string& folder, bool is_unified) -> std::size_t {
    // A group without a quota says "max", or -1.
    std::int64_t quota = 0;
    std::int64_t period = 0;
    if (is_unified) {
      std::ifstream(folder + "/cpu.max") >> quota >> period;
    } else {
      std::ifstream(folder + "/cpu.cfs_quota_us") >> quota;
      std::ifstream(folder + "/cpu.cfs_period_us") >> period;
    }
    return quota > 0 && period > 0 ? (quota + period - 1) / period : SIZE_MAX;
  });
}

unsigned usable_cores() {
  static const std::size_t kQuota = control_group_cores("");
  cpu_set_t allowed;
  const unsigned cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                             ? static_cast<unsigned>(CPU_COUNT(&allowed))
                             : std::thread::hardware_concurrency();
  return static_cast<unsigned>(std::clamp<std::size_t>(cores, 1, kQuota));
}

unsigned threads_that_fit(unsigned wanted) {
  const std::size_t addresses = std::min(soft_limit(RLIMIT_AS), soft_limit(RLIMIT_DATA));
  if (wanted == 1 || addresses == SIZE_MAX) return wanted;
  share_one_heap();
  // A new thread's stack is as large as the limit on the first one's, or else 2 MiB: see pthread_create(3).
  const std::size_t stack = soft_limit(RLIMIT_STACK) == SIZE_MAX ? 2 << 20 : soft_limit(RLIMIT_STACK);
  return static_cast<unsigned>(std::min<std::size_t>(wanted, 1 + addresses / 8 / stack));
}

std::size_t allowed_memory() {
  static const std::size_t kGroupLimit = control_group_limit("");
  return std::min({kGroupLimit, static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * page_bytes(),
                   soft_limit(RLIMIT_AS), soft_limit(RLIMIT_DATA)});
}

std::size_t resident_memory() {
  std::size_t mapped = 0;
  std::size_t resident = 0;
  std::size_t from_files = 0;
  std::ifstream("/proc/self/statm") >> mapped >> resident >> from_files;
  return (resident - std::min(resident, from_files)) * page_bytes();
}

void return_free_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

void* map_zeros(std::size_t bytes, bool may_be_sparse) {
  void* block = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (block == MAP_FAILED) return nullptr;
  if (!may_be_sparse) madvise(block, bytes, MADV_HUGEPAGE);
  return block;
}

void unmap(void* block, std::size_t bytes) { munmap(block, bytes); }

void map_blocks_from([[maybe_unused]] std::size_t bytes) {
#ifdef __GLIBC__
  // By itself, glibc raises this threshold as far as 32 MiB.
  if (bytes < 32 << 20) mallopt(M_MMAP_THRESHOLD, static_cast<int>(bytes));
#endif
}

void share_one_heap() {
#ifdef __GLIBC__
  mallopt(M_ARENA_MAX, 1);
#endif
}

}  // namespace nimber

// The files are those of the kernel's admin guide to cgroup-v2 and cgroup-v1/memory, and of proc(5).
#include "core/machine_memory.hpp"

#include <absl/strings/str_split.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <vector>

namespace nimber {
namespace {

/// SIZE_MAX if the file is missing, or says "max".
std::size_t limit_in(const std::string& path) {
  std::size_t bytes = 0;
  return std::ifstream(path) >> bytes ? bytes : SIZE_MAX;
}

std::size_t page_bytes() { return static_cast<std::size_t>(sysconf(_SC_PAGESIZE)); }

}  // namespace

std::size_t control_group_limit(const std::string& root) {
  std::size_t least = SIZE_MAX;
  std::ifstream groups(root + "/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    // "0::/path" in version 2, and "4:memory:/path" in version 1.
    const std::vector<std::string> fields = absl::StrSplit(line, absl::MaxSplits(':', 2));
    if (fields.size() != 3) continue;
    const bool is_unified = fields[1].empty();
    if (!is_unified && fields[1].find("memory") == std::string::npos) continue;
    const std::string mount = root + "/sys/fs/cgroup/" + fields[1];
    // A container may see only its own group, at the top.
    for (std::string group = fields[2] + "/"; !group.empty();) {
      group.resize(group.rfind('/') == std::string::npos ? 0 : group.rfind('/'));
      least =
          std::min(least, limit_in(mount + group + (is_unified ? "/memory.max" : "/memory.limit_in_bytes")));
    }
  }
  return least;
}

std::size_t allowed_memory() {
  static const std::size_t kGroupLimit = control_group_limit("");
  std::size_t bytes = std::min(kGroupLimit, static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * page_bytes());
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit limit{}; getrlimit(resource, &limit) == 0) bytes = std::min(bytes, limit.rlim_cur);
  }
  return bytes;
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

void share_one_heap() {
#ifdef __GLIBC__
  mallopt(M_ARENA_MAX, 1);
#endif
}

}  // namespace nimber

#include <cstdint>
#include <iostream>
#include <map>

#include "mex.hpp"

namespace {

constexpr int kMost = 30;
std::map<std::uint64_t, int> known;

int value(std::uint64_t free) {
  if (const auto entry = known.find(free); entry != known.end()) return entry->second;
  std::uint64_t seen = 0;
  for (int k = 1; k <= kMost; ++k) {
    if ((free >> k & 1) == 0) continue;
    std::uint64_t next = free;
    for (int m = k; m <= kMost; m += k) next &= ~(1ULL << m);
    seen |= 1ULL << value(next);
  }
  return known[free] = mex_of(seen);
}

}  // namespace

int main() { std::cout << value((1ULL << (kMost + 1)) - 2) << '\n'; }

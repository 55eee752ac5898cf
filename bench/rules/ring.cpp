#include <cstdint>
#include <iostream>
#include <map>

#include "mex.hpp"

namespace {

constexpr int kCells = 30;
std::map<unsigned, int> known;

int value(unsigned free) {
  if (const auto entry = known.find(free); entry != known.end()) return entry->second;
  std::uint64_t seen = 0;
  for (int i = 0; i < kCells; ++i) {
    const unsigned pair = 1U << i | 1U << (i + 1) % kCells;
    if ((free & pair) == pair) seen |= 1ULL << value(free ^ pair);
  }
  return known[free] = mex_of(seen);
}

}  // namespace

int main() { std::cout << value((1U << kCells) - 1) << '\n'; }

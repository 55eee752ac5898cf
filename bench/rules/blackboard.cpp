#include <algorithm>
#include <cstdint>
#include <iostream>
#include <map>
#include <vector>

#include "mex.hpp"

namespace {

std::map<std::vector<int>, int> known;

int value(std::vector<int> a) {
  std::erase(a, 0);
  std::ranges::sort(a);
  if (const auto entry = known.find(a); entry != known.end()) return entry->second;
  std::uint64_t seen = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    std::vector<int> next = a;
    --next[i];
    seen |= 1ULL << value(next);
    for (std::size_t j = i + 1; j < a.size(); ++j) {
      next = a;
      next[i] += next[j];
      next[j] = 0;
      seen |= 1ULL << value(next);
    }
  }
  return known[a] = mex_of(seen);
}

}  // namespace

int main() { std::cout << value({1, 2, 3, 4, 5, 6, 7, 8, 9, 10}) << '\n'; }

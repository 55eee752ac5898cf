#include <algorithm>
#include <cstdint>
#include <iostream>
#include <vector>

int main() {
  constexpr int kStones = 90000;
  std::vector<std::int64_t> sums(kStones + 1);
  std::vector<std::int64_t> lead(kStones + 1);
  for (std::int64_t i = 0; i <= kStones; ++i) sums[i] = i * i * 7919 % 20011 - 10000;
  for (int merged = kStones - 1; merged >= 1; --merged) {
    std::int64_t best = INT64_MIN;
    for (int i = merged + 1; i <= kStones; ++i) best = std::max(best, sums[i] - lead[i]);
    lead[merged] = best;
  }
  std::cout << lead[1] << '\n';
}

#include <algorithm>
#include <array>
#include <cstdint>
#include <iostream>
#include <vector>

namespace {

constexpr int kPiles = 2500;
std::array<int, kPiles + 1> sums;
std::vector<std::vector<int>> known;

int lead(int i, int m) {
  if (i == kPiles) return 0;
  int& best = known[i][m];
  if (best != INT32_MIN) return best;
  for (int x = 1; x <= std::min(2 * m, kPiles - i); ++x)
    best = std::max(best, sums[i + x] - sums[i] - lead(i + x, std::max(m, x)));
  return best;
}

}  // namespace

int main() {
  for (std::int64_t k = 0; k <= kPiles; ++k) sums[k] = static_cast<int>(k * 500 + k * k * 7919 % 499);
  known.assign(kPiles + 1, std::vector<int>(kPiles + 1, INT32_MIN));
  std::cout << lead(0, 1) << '\n';
}

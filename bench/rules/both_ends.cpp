#include <algorithm>
#include <cstdint>
#include <iostream>
#include <vector>

int main() {
  constexpr int kLength = 2000;
  std::vector<int> sums(kLength + 1);
  for (std::int64_t i = 0; i < kLength; ++i)
    sums[i + 1] = sums[i] + static_cast<int>(i * i * 7919 % 20011 - 10000);
  std::vector<std::vector<int>> lead(kLength + 1, std::vector<int>(kLength + 1));
  for (int length = 1; length <= kLength; ++length) {
    for (int l = 0, r = length; r <= kLength; ++l, ++r) {
      int best = INT32_MIN;
      for (int i = l + 1; i <= r; ++i) best = std::max(best, sums[i] - sums[l] - lead[i][r]);
      for (int i = l; i < r; ++i) best = std::max(best, sums[r] - sums[i] - lead[l][i]);
      lead[l][r] = best;
    }
  }
  std::cout << lead[0][kLength] << '\n';
}

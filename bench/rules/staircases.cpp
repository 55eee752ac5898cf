#include <iostream>
#include <vector>

#include "mex.hpp"

int main() {
  constexpr int kLast = 1000000;
  std::vector<int> g(kLast + 1);
  Mex mex;
  for (int n = 1; n <= kLast; ++n) {
    for (int k = 2; k * (k + 1) / 2 <= n; ++k) {
      const int rest = n - k * (k - 1) / 2;
      if (rest % k != 0) continue;
      int sum = 0;
      for (int i = 0; i < k; ++i) sum ^= g[rest / k + i];
      mex.mark(sum);
    }
    g[n] = mex.next();
  }
  std::cout << g[kLast] << '\n';
}

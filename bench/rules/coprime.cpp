#include <iostream>
#include <numeric>
#include <vector>

#include "mex.hpp"

int main() {
  constexpr int kLast = 14000;
  std::vector<int> g(kLast + 1);
  Mex mex;
  for (int n = 1; n <= kLast; ++n) {
    for (int k = 1; k <= n; ++k) {
      if (std::gcd(n, k) == 1) mex.mark(g[n - k]);
    }
    g[n] = mex.next();
  }
  std::cout << g[kLast] << '\n';
}

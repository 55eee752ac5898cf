#include <cstdint>
#include <iostream>
#include <vector>

#include "mex.hpp"

int main() {
  constexpr int kLast = 160'000'007;
  std::vector<std::int8_t> g(kLast + 1);
  for (int n = 1; n <= kLast; ++n) {
    std::uint64_t seen = 0;
    for (int rest = n; rest > 0; rest /= 10) {
      if (rest % 10 > 0) seen |= 1ULL << g[n - rest % 10];
    }
    g[n] = static_cast<std::int8_t>(mex_of(seen));
  }
  std::cout << int{g[kLast]} << '\n';
}

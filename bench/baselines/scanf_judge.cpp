// Baseline: the usual contest solutions, reading with scanf. Usage: scanf_judge ID < input.
// The Wythoff test is in floating point, as most accepted solutions have it: use it for timing only.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string>
#include <vector>

int main(int argc, char** argv) {
  const std::string id = argc == 2 ? argv[1] : "";
  long long n = 0, a = 0, b = 0;
  if (id == "hdu-4701") {
    std::vector<long long> spent;
    while (std::scanf("%lld %lld %lld", &n, &a, &b) == 3) {
      spent.assign(1, 0);
      for (long long i = 0, sum = 0, price = 0; i < n && std::scanf("%lld", &price) == 1; ++i)
        if ((sum += price) <= a + b) spent.push_back(sum);
      long long need = a + b - spent.back() + 1;
      for (std::size_t i = spent.size() - 1; i-- > 0;)
        need = std::min(spent[i + 1] - spent[i] + need, a + b - spent[i] - need + 1);
      std::puts(a >= need ? "ALICE" : "BOB");
    }
  } else if (id == "poj-1067") {
    while (std::scanf("%lld %lld", &a, &b) == 2)
      std::puts(std::min(a, b) == static_cast<long long>(std::abs(a - b) * (1 + std::sqrt(5.0)) / 2) ? "0"
                                                                                                     : "1");
  } else if (id == "poj-2234") {
    while (std::scanf("%lld", &n) == 1) {
      for (b = 0; n-- > 0 && std::scanf("%lld", &a) == 1;) b ^= a;
      std::puts(b ? "Yes" : "No");
    }
  } else if (id == "hdu-1846" && std::scanf("%lld", &n) == 1) {
    while (n-- > 0 && std::scanf("%lld %lld", &a, &b) == 2) std::puts(a % (b + 1) ? "first" : "second");
  } else if (id == "cses-1098" && std::scanf("%lld", &n) == 1) {
    while (std::scanf("%lld", &n) == 1) {
      for (b = 0; n-- > 0 && std::scanf("%lld", &a) == 1;) b ^= a % 4;
      std::puts(b ? "first" : "second");
    }
  } else if (id == "hdu-1847") {
    while (std::scanf("%lld", &n) == 1) std::puts(n % 3 ? "Kiki" : "Cici");
  } else {
    return 2;
  }
}

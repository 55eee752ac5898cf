// Baseline: the loops that a contestant would write. Usage: brute_force GAME N
// Prints the largest value in the table, or for coins, whose values come on standard input, the lead.
#include <algorithm>
#include <cstdint>
#include <iostream>
#include <string>
#include <vector>

#include "../rules/mex.hpp"

namespace {

int squares(int last) {
  std::vector<int> g(last + 1);
  Mex mex;
  for (int n = 1; n <= last; ++n) {
    for (int k = 1; k * k <= n; ++k) mex.mark(g[n - k * k]);
    g[n] = mex.next();
  }
  return std::ranges::max(g);
}

/// The divisors come from a sieve.
int divisors(int last) {
  std::vector<std::vector<int>> proper(last + 1);
  for (int d = 1; d <= last; ++d) {
    for (int n = 2 * d; n <= last; n += d) proper[n].push_back(d);
  }
  std::vector<int> g(last + 1);
  Mex mex;
  for (int n = 1; n <= last; ++n) {
    for (const int d : proper[n]) mex.mark(g[n - d]);
    g[n] = mex.next();
  }
  return std::ranges::max(g);
}

int wythoff(int last) {
  std::vector<std::vector<int>> g(last + 1, std::vector<int>(last + 1));
  Mex mex;
  int largest = 0;
  for (int a = 0; a <= last; ++a) {
    for (int b = 0; b <= last; ++b) {
      for (int k = 1; k <= a; ++k) mex.mark(g[a - k][b]);
      for (int k = 1; k <= b; ++k) mex.mark(g[a][b - k]);
      for (int k = 1; k <= std::min(a, b); ++k) mex.mark(g[a - k][b - k]);
      largest = std::max(largest, g[a][b] = mex.next());
    }
  }
  return largest;
}

std::int64_t coins(int count) {
  std::vector<std::int64_t> coin(count);
  for (std::int64_t& value : coin) std::cin >> value;
  std::vector<std::vector<std::int64_t>> lead(count + 1, std::vector<std::int64_t>(count + 1));
  for (int i = count - 1; i >= 0; --i) {
    for (int j = i + 1; j <= count; ++j)
      lead[i][j] = std::max(coin[i] - lead[i + 1][j], coin[j - 1] - lead[i][j - 1]);
  }
  return lead[0][count];
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const std::string game = argv[1];
  const int last = std::stoi(argv[2]);
  std::cout << (game == "squares"    ? squares(last)
                : game == "divisors" ? divisors(last)
                : game == "wythoff"  ? wythoff(last)
                                     : coins(last))
            << '\n';
}

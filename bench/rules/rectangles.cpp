#include <iostream>
#include <vector>

#include "mex.hpp"

int main() {
  constexpr int kSide = 1502;
  std::vector<std::vector<int>> g(kSide, std::vector<int>(kSide));
  Mex mex;
  for (int w = 2; w < kSide; ++w) {
    for (int h = 2; h < kSide; ++h) {
      for (int i = 2; i <= w / 2; ++i) mex.mark(g[i][h] ^ g[w - i][h]);
      for (int i = 2; i <= h / 2; ++i) mex.mark(g[w][i] ^ g[w][h - i]);
      g[w][h] = mex.next();
    }
  }
  std::cout << g[1500][1501] << '\n';
}

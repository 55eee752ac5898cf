#include <algorithm>
#include <array>
#include <iostream>

#include "mex.hpp"

namespace {

constexpr int kFirst = 280;
constexpr int kSecond = 300;
std::array<std::array<std::array<int, 2 * kSecond + 1>, kSecond + 1>, kFirst + 1> g;

}  // namespace

int main() {
  Mex mex;
  for (int a = 0; a <= kFirst; ++a) {
    for (int b = 0; b <= kSecond; ++b) {
      for (int most = 2; most <= 2 * kSecond; most += 2) {
        for (int k = 1; k <= std::min(a, most); ++k) mex.mark(g[a - k][b][2 * k]);
        for (int k = 1; k <= std::min(b, most); ++k) mex.mark(g[a][b - k][2 * k]);
        g[a][b][most] = mex.next();
      }
    }
  }
  std::cout << g[kFirst][kSecond][2 * kSecond] << '\n';
}

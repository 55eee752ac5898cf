#include <array>
#include <cstdint>
#include <iostream>

#include "mex.hpp"

namespace {
constexpr int kSide = 203;
std::array<std::array<std::array<std::int16_t, kSide>, kSide>, kSide> g;
}  // namespace

int main() {
  Mex mex;
  for (int a = 0; a < kSide; ++a) {
    for (int b = 0; b < kSide; ++b) {
      for (int c = 0; c < kSide; ++c) {
        if (a == b || b == c || a == c) continue;
        for (int k = 0; k < a; ++k) {
          if (k != b && k != c) mex.mark(g[k][b][c]);
        }
        for (int k = 0; k < b; ++k) {
          if (k != a && k != c) mex.mark(g[a][k][c]);
        }
        for (int k = 0; k < c; ++k) {
          if (k != a && k != b) mex.mark(g[a][b][k]);
        }
        g[a][b][c] = static_cast<std::int16_t>(mex.next());
      }
    }
  }
  std::cout << g[200][201][202] << '\n';
}

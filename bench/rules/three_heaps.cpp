#include <array>
#include <cstdint>
#include <iostream>

#include "mex.hpp"

namespace {

constexpr int kSide = 170;
std::array<std::array<std::array<std::int16_t, kSide>, kSide>, kSide> g;

void mark_line(Mex& mex, int a, int b, int c, int heaps) {
  const int x = heaps & 1;
  const int y = heaps >> 1 & 1;
  const int z = heaps >> 2;
  for (a -= x, b -= y, c -= z; (a | b | c) >= 0; a -= x, b -= y, c -= z) mex.mark(g[a][b][c]);
}

}  // namespace

int main() {
  Mex mex;
  for (int a = 0; a < kSide; ++a) {
    for (int b = 0; b < kSide; ++b) {
      for (int c = 0; c < kSide; ++c) {
        for (int heaps = 1; heaps <= 7; ++heaps) mark_line(mex, a, b, c, heaps);
        g[a][b][c] = static_cast<std::int16_t>(mex.next());
      }
    }
  }
  std::cout << g[167][168][169] << '\n';
}

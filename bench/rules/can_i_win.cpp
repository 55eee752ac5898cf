#include <array>
#include <cstdint>
#include <iostream>

namespace {

constexpr int kMost = 27;
std::array<std::int8_t, 1 << kMost> known;

bool wins(int used, int rest) {
  if (rest <= 0) return false;
  if (known[used] != 0) return known[used] > 0;
  known[used] = 1;
  for (int k = 1; k <= kMost; ++k) {
    if ((used >> (k - 1) & 1) == 0 && !wins(used | 1 << (k - 1), rest - k)) return true;
  }
  known[used] = -1;
  return false;
}

}  // namespace

int main() { std::cout << (wins(0, 280) ? "first" : "second") << '\n'; }

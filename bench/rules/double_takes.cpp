#include <algorithm>
#include <array>
#include <iostream>

namespace {

constexpr int kFirst = 1900;
constexpr int kSecond = 2100;
std::array<std::array<bool, kSecond + 1>, kFirst + 1> wins;

}  // namespace

int main() {
  for (int a = 0; a <= kFirst; ++a) {
    for (int b = 0; b <= kSecond; ++b) {
      bool won = false;
      for (int k = 1; !won && k <= a; ++k) won = !wins[a - k][b];
      for (int k = 1; !won && k <= b; ++k) won = !wins[a][b - k];
      for (int k = 1; !won && k <= std::min(a, b); ++k) won = !wins[a - k][b - k];
      for (int k = 1; !won && k <= std::min(a, b / 2); ++k) won = !wins[a - k][b - 2 * k];
      for (int k = 1; !won && k <= std::min(a / 2, b); ++k) won = !wins[a - 2 * k][b - k];
      wins[a][b] = won;
    }
  }
  std::cout << (wins[kFirst][kSecond] ? "first" : "second") << '\n';
}

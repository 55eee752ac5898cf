#include <iostream>

#include "backwards.hpp"

int main() {
  constexpr int kModulus = 2503;
  Backwards game;
  game.resize(std::size_t{kModulus} * kModulus);
  for (int mine = 0; mine < kModulus; ++mine) {
    for (int theirs = 1; theirs < kModulus; ++theirs) {
      for (const int x : {mine + theirs, mine * theirs, mine * mine + 1})
        game.add_move(mine * kModulus + theirs, theirs * kModulus + x % kModulus);
    }
  }
  std::cout << game.winner(2 * kModulus + 3) << '\n';
}

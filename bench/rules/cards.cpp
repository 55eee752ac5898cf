#include <array>
#include <iostream>
#include <map>
#include <vector>

#include "backwards.hpp"

int main() {
  // How many of each card a hand has.
  using Hand = std::array<int, 5>;
  std::vector<std::pair<Hand, Hand>> positions{{{0, 3, 3, 3, 2}, {0, 2, 3, 3, 3}}};
  std::map<std::pair<Hand, Hand>, int> ids{{positions[0], 0}};
  Backwards game;
  for (int id = 0; id < std::ssize(positions); ++id) {
    const auto [mine, theirs] = positions[id];
    for (int x = 1; x < 5; ++x) {
      for (int y = 1; y < 5; ++y) {
        if (mine[x] == 0 || theirs[y] == 0) continue;
        Hand next = mine;
        --next[x];
        ++next[(x + y) % 5];
        const auto [entry, is_new] = ids.try_emplace({theirs, next}, positions.size());
        if (is_new) positions.push_back(entry->first);
        game.resize(positions.size());
        game.add_move(id, entry->second);
      }
    }
  }
  std::cout << game.winner(0) << '\n';
}

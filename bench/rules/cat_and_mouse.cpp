#include <iostream>
#include <vector>

#include "backwards.hpp"

namespace {

constexpr int kVertices = 1500;

int id(int mouse, int cat, int cats_turn) { return (mouse * kVertices + cat) * 2 + cats_turn; }

}  // namespace

int main() {
  std::vector<std::vector<int>> neighbours(kVertices);
  for (int v = 0; v < kVertices; ++v) {
    for (int k = 0; k <= 2; ++k) {
      const int u = (v + 1 + (v * v * 31 + k * 7919) * k % (kVertices - 1)) % kVertices;
      neighbours[v].push_back(u);
      neighbours[u].push_back(v);
    }
  }
  Backwards game;
  game.resize(std::size_t{2} * kVertices * kVertices);
  for (int mouse = 1; mouse < kVertices; ++mouse) {
    for (int cat = 1; cat < kVertices; ++cat) {
      if (mouse == cat) {
        // The mouse has no move here, so the cat wins by passing.
        game.add_move(id(mouse, cat, 1), id(mouse, cat, 0));
        continue;
      }
      for (const int v : neighbours[mouse]) game.add_move(id(mouse, cat, 0), id(v, cat, 1));
      for (const int v : neighbours[cat]) {
        if (v != 0) game.add_move(id(mouse, cat, 1), id(mouse, v, 0));
      }
    }
  }
  std::cout << game.winner(id(kVertices / 2, kVertices / 3, 0)) << '\n';
}

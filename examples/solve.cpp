#include <iostream>
#include <nimber/nimber.hpp>

int main() {
  const nimber::HeapSolution nim = nimber::solve_nim({3, 4, 5});
  for (const auto& [heap, take] : nim.winning_moves)
    std::cout << "take " << take << " from heap " << heap + 1 << '\n';

  const nimber::Solution sum = nimber::solve("kayles 1e30 + bash:3 100");
  std::cout << (sum.winner == nimber::Winner::first ? "first" : "second") << '\n';
}

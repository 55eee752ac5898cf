// Runs the kernel on every heap, with no extension by a proved period, and prints what the
// sparse_space baseline prints. Usage: bench_kernel GAME N THREADS
#include <fmt/format.h>

#include "positions/position_reader.hpp"

int main(int argc, char** argv) try {
  if (argc != 4) return 2;
  nimber::Budget budget({.seconds = 0, .threads = static_cast<unsigned>(std::stoul(argv[3]))});
  const nimber::GamePointer game = nimber::PositionReader({}, budget).game(argv[1]);
  if (!game->sequence) return 2;
  nimber::ValueTable g(budget);
  const std::size_t count = std::stoul(argv[2]) + 1;
  nimber::make_kernel(game->sequence->rule(), g, budget)->extend(count);
  std::size_t largest_at = 0;
  std::size_t largest = 0;
  std::size_t sum = 0;
  for (std::size_t heap = 0; heap < count; ++heap) {
    sum += g[heap];
    if (g[heap] > largest) largest = g[largest_at = heap];
  }
  fmt::print("{} {} {}\n", largest, largest_at, sum);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}

#include <cstdint>
#include <iostream>
#include <map>
#include <vector>

#include "mex.hpp"

namespace {

constexpr int kRows = 3;
constexpr int kColumns = 9;
std::vector<unsigned> dominoes;
std::map<unsigned, int> known;

int value(unsigned used) {
  if (const auto entry = known.find(used); entry != known.end()) return entry->second;
  std::uint64_t seen = 0;
  for (const unsigned domino : dominoes) {
    if ((used & domino) == 0) seen |= 1ULL << value(used | domino);
  }
  return known[used] = mex_of(seen);
}

}  // namespace

int main() {
  for (int cell = 0; cell < kRows * kColumns; ++cell) {
    if ((cell + 1) % kColumns != 0) dominoes.push_back(3U << cell);
    if (cell + kColumns < kRows * kColumns) dominoes.push_back((1U | 1U << kColumns) << cell);
  }
  std::cout << value(0) << '\n';
}

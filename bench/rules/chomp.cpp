#include <algorithm>
#include <iostream>
#include <map>
#include <vector>

namespace {

std::map<std::vector<int>, bool> known;

bool wins(const std::vector<int>& rows) {
  if (const auto entry = known.find(rows); entry != known.end()) return entry->second;
  for (std::size_t r = 0; r < rows.size(); ++r) {
    for (int c = r == 0 ? 1 : 0; c < rows[r]; ++c) {
      std::vector<int> next = rows;
      for (std::size_t i = r; i < rows.size(); ++i) next[i] = std::min(next[i], c);
      if (!wins(next)) return known[rows] = true;
    }
  }
  return known[rows] = false;
}

}  // namespace

int main() { std::cout << (wins(std::vector<int>(11, 12)) ? "first" : "second") << '\n'; }

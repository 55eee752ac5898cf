#include <algorithm>
#include <array>
#include <iostream>
#include <map>
#include <string>

namespace {

std::array<std::map<std::string, int>, 2> known;

int lead(const std::string& s, int was_reversed) {
  if (s.find('0') == std::string::npos) return 0;
  if (const auto entry = known[was_reversed].find(s); entry != known[was_reversed].end())
    return entry->second;
  int best = INT32_MIN;
  for (std::size_t i = 0; i < s.size(); ++i) {
    if (s[i] != '0') continue;
    std::string next = s;
    next[i] = '1';
    best = std::max(best, -1 - lead(next, 0));
  }
  const std::string reversed(s.rbegin(), s.rend());
  if (was_reversed == 0 && reversed != s) best = std::max(best, -lead(reversed, 1));
  return known[was_reversed][s] = best;
}

}  // namespace

int main() { std::cout << lead(std::string(19, '0'), 0) << '\n'; }

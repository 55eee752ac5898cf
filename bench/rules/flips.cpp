#include <iostream>
#include <map>
#include <string>

namespace {

std::map<std::string, bool> known;

bool wins(const std::string& s) {
  if (const auto entry = known.find(s); entry != known.end()) return entry->second;
  for (std::size_t i = 0; i + 1 < s.size(); ++i) {
    if (s[i] != '+' || s[i + 1] != '+') continue;
    std::string next = s;
    next[i] = next[i + 1] = '-';
    if (!wins(next)) return known[s] = true;
  }
  return known[s] = false;
}

}  // namespace

int main() { std::cout << (wins(std::string(33, '+')) ? "first" : "second") << '\n'; }

#include <cstdint>
#include <iostream>
#include <map>
#include <string>

#include "mex.hpp"

namespace {

std::map<std::string, int> known;

int value(const std::string& s) {
  if (const auto entry = known.find(s); entry != known.end()) return entry->second;
  std::uint64_t seen = 0;
  for (std::size_t i = 1; i + 1 < s.size(); ++i) {
    if (s[i - 1] == s[i + 1]) seen |= 1ULL << (value(s.substr(0, i)) ^ value(s.substr(i + 1)));
  }
  return known[s] = mex_of(seen);
}

}  // namespace

int main() {
  constexpr int kLength = 700;
  std::string s;
  for (std::int64_t i = 0; i < kLength; ++i) s += "ab"[i * i * 7919 % 20011 % 2];
  std::cout << value(s) << '\n';
}

// The two usual ways to the least value that no option has.
#pragma once

#include <cstdint>
#include <vector>

/// For loops that fill a table: the least value that was not marked since the last call.
class Mex {
 public:
  void mark(int value) { seen_[value] = stamp_; }
  int next() {
    int value = 0;
    while (seen_[value] == stamp_) ++value;
    ++stamp_;
    return value;
  }

 private:
  std::vector<int> seen_ = std::vector<int>(1 << 16);
  int stamp_ = 1;
};

/// For recursion, where values stay below 64: a bit for each.
inline int mex_of(std::uint64_t seen) { return __builtin_ctzll(~seen); }

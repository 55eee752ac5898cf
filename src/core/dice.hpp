// Random numbers that are the same everywhere. The standard fixes an engine's output, but not that of its
// distributions or of std::shuffle.
#pragma once

#include <cstdint>
#include <random>
#include <utility>

namespace nimber {

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  std::int64_t below(std::int64_t end) { return between(0, end - 1); }
  bool one_in(std::int64_t count) { return below(count) == 0; }

  /// With both ends.
  std::int64_t between(std::int64_t least, std::int64_t most) {
    const std::uint64_t count = static_cast<std::uint64_t>(most) - static_cast<std::uint64_t>(least) + 1;
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(least) +
                                     (count == 0 ? engine_() : engine_() % count));
  }

  decltype(auto) pick(auto& items) { return items[below(std::ssize(items))]; }

  void shuffle(auto& items) {
    for (std::int64_t count = std::ssize(items); count > 1; --count)
      std::swap(items[count - 1], items[below(count)]);
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace nimber

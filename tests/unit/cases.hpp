// How many cases a test tries, and the source of the random ones.
#pragma once

#include <cstddef>
#include <random>

namespace nimber::testing {

#ifdef NIMBER_SANITIZED
constexpr bool kIsSanitized = true;
#else
constexpr bool kIsSanitized = false;
#endif

/// A sanitizer slows a test tenfold, so it gets a share of the cases, except in the checks of a release.
#ifdef NIMBER_ALL_CASES
constexpr bool kTriesAShare = false;
#else
constexpr bool kTriesAShare = kIsSanitized;
#endif

constexpr int cases(int all) { return kTriesAShare ? (all + 9) / 10 : all; }

/// Seeded, so that a failure repeats.
class Random {
 public:
  explicit Random(unsigned seed) : engine_(seed) {}

  std::size_t between(std::size_t least, std::size_t most) { return least + engine_() % (most - least + 1); }

  template <typename List>
  const auto& one_of(const List& list) {
    return list[between(0, list.size() - 1)];
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace nimber::testing

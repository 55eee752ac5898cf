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

#ifdef NIMBER_EMULATED
constexpr bool kIsEmulated = true;
#else
constexpr bool kIsEmulated = false;
#endif

/// A sanitizer or an emulator slows a test tenfold, and the faults that it seeks show in a share of the cases
/// too.
constexpr int cases(int all) { return kIsSanitized || kIsEmulated ? (all + 4) / 5 : all; }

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

// Plain loops, which the compiler turns into vector instructions once for each instruction set.
#include "language/fill/pairs.hpp"

#include "core/vector_targets.hpp"
#include "language/columns/lanes.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "language/fill/pairs.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include <utility>

HWY_BEFORE_NAMESPACE();
namespace nimber::fill::HWY_NAMESPACE {
namespace {

/// A cell without a result sets the high bits of `values`.
HWY_INLINE void add_pair(std::uint32_t& seen, std::uint8_t& values, std::uint8_t a, std::uint8_t b) {
  a = static_cast<std::uint8_t>(a - kLeastResult);
  b = static_cast<std::uint8_t>(b - kLeastResult);
  values |= a | b;
  seen |= 1U << ((a ^ b) & 31);
}

HWY_INLINE SmallValues::Tally tally_of(std::uint32_t seen, std::uint8_t values) {
  return SmallValues::Tally{seen} << kLeastResult | values >> 7;
}

SmallValues::Tally along(const std::uint8_t* a, Word a_step, const std::uint8_t* b, Word b_step,
                         std::size_t count) {
  std::uint32_t seen = 0;
  std::uint8_t values = 0;
  if (a_step == 1 && b_step == -1) {
    for (std::size_t i = 0; i < count; ++i) add_pair(seen, values, a[i], *(b - i));
  } else {
    for (Word i = 0; std::cmp_less(i, count); ++i) add_pair(seen, values, a[i * a_step], b[i * b_step]);
  }
  return tally_of(seen, values);
}

void across(const std::uint8_t* a, Word a_step, const std::uint8_t* b, Word b_step, std::size_t count,
            SmallValues::Tally* tallies, std::size_t cells) {
  std::array<std::uint32_t, Lanes::kMost> seen{};
  std::array<std::uint8_t, Lanes::kMost> values{};
  for (Word i = 0; std::cmp_less(i, count); ++i) {
    const std::uint8_t* HWY_RESTRICT first = a + i * a_step;
    const std::uint8_t* HWY_RESTRICT second = b + i * b_step;
    for (std::size_t cell = 0; cell < cells; ++cell)
      add_pair(seen[cell], values[cell], first[cell], second[cell]);
  }
  for (std::size_t cell = 0; cell < cells; ++cell) tallies[cell] |= tally_of(seen[cell], values[cell]);
}

const PairKernels& all_kernels() {
  static constexpr PairKernels kAll{along, across};
  return kAll;
}

}  // namespace
}  // namespace nimber::fill::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nimber::fill {

const PairKernels& PairKernels::best() { return NIMBER_VECTOR_CALL(all_kernels)(); }

}  // namespace nimber::fill
#endif

// Plain loops, which the compiler turns into vector instructions once for each instruction set.
#include "language/columns/kernels.hpp"

#include <bit>

#include "core/vector_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "language/columns/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nimber::HWY_NAMESPACE {
namespace {

/// Granlund and Montgomery, "Division by invariant integers using multiplication", 1994, theorem 4.2.
void divide(const Word* a, std::uint64_t divisor, Word* HWY_RESTRICT out, std::size_t count) {
  const auto shift = 31 + std::bit_width(divisor - 1);
  const auto inverse = static_cast<std::uint32_t>(((std::uint64_t{1} << shift) + divisor - 1) / divisor);
  for (std::size_t i = 0; i < count; ++i)
    out[i] = static_cast<Word>(static_cast<std::uint64_t>(a[i]) * inverse >> shift);
}

void combine(Op op, const Word* a, const Word* b, Word same, Word* HWY_RESTRICT out, std::size_t count) {
#define NIMBER_EACH(result)                                 \
  for (std::size_t i = 0; b != nullptr && i < count; ++i) { \
    const Word x = a[i], y = b[i];                          \
    out[i] = (result);                                      \
  }                                                         \
  for (std::size_t i = 0; b == nullptr && i < count; ++i) { \
    const Word x = a[i], y = same;                          \
    out[i] = (result);                                      \
  }                                                         \
  return
  // clang-format off
  switch (op) {
    case Op::add:         NIMBER_EACH(x + y);
    case Op::subtract:    NIMBER_EACH(x - y);
    case Op::multiply:    NIMBER_EACH(x * y);
    case Op::shift_left:  NIMBER_EACH(x << y);
    case Op::shift_right: NIMBER_EACH(x >> y);
    case Op::bit_and:     NIMBER_EACH(x & y);
    case Op::bit_or:      NIMBER_EACH(x | y);
    case Op::bit_xor:     NIMBER_EACH(x ^ y);
    case Op::min:         NIMBER_EACH(x < y ? x : y);
    case Op::max:         NIMBER_EACH(x < y ? y : x);
    case Op::equal:       NIMBER_EACH(x == y);
    case Op::unequal:     NIMBER_EACH(x != y);
    case Op::less:        NIMBER_EACH(x < y);
    case Op::at_most:     NIMBER_EACH(x <= y);
    case Op::greater:     NIMBER_EACH(x > y);
    case Op::at_least:    NIMBER_EACH(x >= y);
    default:              return divide(a, same, out, count);
  }
    // clang-format on
#undef NIMBER_EACH
}

void select(const Word* condition, const Word* yes, const Word* no, Word* HWY_RESTRICT out,
            std::size_t count) {
  for (std::size_t i = 0; no == nullptr && i < count; ++i) out[i] = yes[i] & -condition[i];
  for (std::size_t i = 0; no != nullptr && i < count; ++i)
    out[i] = no[i] ^ ((yes[i] ^ no[i]) & -condition[i]);
}

void count_up(Word first, Word step, Word* HWY_RESTRICT out, std::size_t count) {
  std::uint64_t next = first;
  for (std::size_t i = 0; i < count; ++i, next += step) out[i] = static_cast<Word>(next);
}

std::pair<Word, Word> extremes(const Word* items, std::size_t count) {
  Word low = INT64_MAX;
  Word high = INT64_MIN;
  for (std::size_t i = 0; i < count; ++i) {
    low = items[i] < low ? items[i] : low;
    high = items[i] > high ? items[i] : high;
  }
  return {low, high};
}

const ColumnKernels& all_kernels() {
  static constexpr ColumnKernels kAll{combine, select, count_up, extremes};
  return kAll;
}

}  // namespace
}  // namespace nimber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nimber {

const ColumnKernels& ColumnKernels::best() { return NIMBER_VECTOR_CALL(all_kernels)(); }

}  // namespace nimber
#endif

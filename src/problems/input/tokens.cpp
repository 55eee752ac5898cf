#include "problems/input/tokens.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "core/text.hpp"
#include "core/vector_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "problems/input/tokens.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nimber::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<std::uint8_t> kBytes;

/// A bit for each of 64 characters that passes the test.
HWY_INLINE std::uint64_t bits_where(const char* text, auto test) {
  std::uint64_t all = 0;
  for (std::size_t i = 0; i < 64; i += hn::Lanes(kBytes)) {
    std::uint64_t bits = 0;
    hn::StoreMaskBits(kBytes, test(hn::LoadU(kBytes, reinterpret_cast<const std::uint8_t*>(text + i))),
                      reinterpret_cast<std::uint8_t*>(&bits));
    all |= bits << i;
  }
  return all;
}

TokenEnds find_ends(const char* text, std::size_t first, std::size_t end, std::uint32_t* const start) {
  const auto is_from = [](auto bytes, char least, char most) HWY_ATTR {
    return hn::Lt(hn::Sub(bytes, hn::Set(kBytes, least)),
                  hn::Set(kBytes, static_cast<std::uint8_t>(most - least + 1)));
  };
  std::uint32_t* ends = start;
  std::uint64_t follows_space = is_space(text[first - 1]) ? 1 : 0;
  std::uint64_t others = 0;
  for (std::size_t at = first; at < end; at += 64) {
    const std::uint64_t inside = end - at < 64 ? (std::uint64_t{1} << (end - at)) - 1 : UINT64_MAX;
    const std::uint64_t spaces = bits_where(text + at, [&](auto bytes) HWY_ATTR {
      return hn::Or(is_from(bytes, '\t', '\r'), hn::Eq(bytes, hn::Set(kBytes, ' ')));
    });
    others |= inside & ~spaces &
              ~bits_where(text + at, [&](auto bytes) HWY_ATTR { return is_from(bytes, '0', '9'); });
    std::uint64_t found = inside & spaces & ~(spaces << 1 | follows_space);
    follows_space = spaces >> 63;
    std::uint32_t* const next = ends + hwy::PopCount(found);
    // Five at a time, even past the last, so that the loop's length is easy to predict.
    for (; ends < next; ends += 5) {
#pragma GCC unroll 5
      for (std::size_t i = 0; i < 5; ++i, found &= found - 1)
        ends[i] = static_cast<std::uint32_t>(at + std::countr_zero(found));
    }
    ends = next;
  }
  return {static_cast<std::size_t>(ends - start), others == 0};
}

constexpr hn::ScalableTag<std::uint64_t> kWords;
using WordVector = hn::Vec<decltype(kWords)>;

HWY_INLINE WordVector each(std::uint64_t word) { return hn::Set(kWords, word); }

/// For eight digits and spaces, sets the bit 0x10 in the last space and all before it. Spaces lack that bit.
HWY_INLINE WordVector up_to_last_space(WordVector characters) {
  WordVector spaces = hn::AndNot(characters, each(0x1010101010101010));
  spaces = hn::Or(spaces, hn::ShiftRight<8>(spaces));
  spaces = hn::Or(spaces, hn::ShiftRight<16>(spaces));
  return hn::Or(spaces, hn::ShiftRight<32>(spaces));
}

/// The values of eight digits, with 0 for each byte that has 0x10 in `passed`.
HWY_INLINE WordVector digits_of(WordVector characters, WordVector passed) {
  return hn::AndNot(passed - hn::ShiftRight<4>(passed), hn::And(characters, each(0x0F0F0F0F0F0F0F0F)));
}

/// The low half of each word, times a factor.
HWY_INLINE WordVector low_times(WordVector words, std::uint32_t factor) {
#if HWY_TARGET == HWY_SCALAR
  return hn::And(words, each(UINT32_MAX)) * each(factor);
#else
  constexpr hn::ScalableTag<std::uint32_t> kHalves;
  return hn::MulEven(hn::BitCast(kHalves, words), hn::Set(kHalves, factor));
#endif
}

/// Adds up neighbouring digits: pairs, fours, and all eight.
HWY_INLINE WordVector value_of(WordVector digits) {
#if HWY_TARGET == HWY_SCALAR
  digits = hn::And(hn::ShiftRight<8>(digits * each(10 << 8 | 1)), each(0x00FF00FF00FF00FF));
  digits = hn::And(hn::ShiftRight<16>(digits * each(100 << 16 | 1)), each(0x0000FFFF0000FFFF));
#else
  constexpr hn::ScalableTag<std::uint16_t> kQuarters;
  constexpr hn::ScalableTag<std::uint32_t> kHalves;
  const auto pairs = hn::ShiftRight<8>(hn::BitCast(kQuarters, digits) * hn::Set(kQuarters, 10 << 8 | 1));
  digits =
      hn::BitCast(kWords, hn::ShiftRight<16>(hn::BitCast(kHalves, pairs) * hn::Set(kHalves, 100 << 16 | 1)));
#endif
  return low_times(digits, 10'000) + hn::ShiftRight<32>(digits);
}

// Each lane takes the last 8 bytes of one token, and the 8 before them if some token of its batch is so long.
bool read_numbers(const char* text, const std::uint32_t* ends, std::size_t count, std::int64_t* numbers) {
  constexpr std::size_t kBatch = 256;
  std::array<std::uint64_t, kBatch> characters{};
  const auto gather = [&](std::size_t batch, std::size_t back) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < batch; ++i) std::memcpy(&characters[i], text + ends[i] - back, 8);
  };
  const auto is_spaceless = [](WordVector passed) HWY_ATTR { return hn::Eq(passed, each(0)); };
  bool are_short = true;
  for (std::size_t batch = 0; count > 0; count -= batch, ends += batch, numbers += batch) {
    batch = std::min(count, kBatch);
    auto* const values = reinterpret_cast<std::uint64_t*>(numbers);
    std::array<std::uint64_t, kBatch> low_passed;
    gather(batch, 8);
    WordVector all_passed = each(0x10);
    for (std::size_t i = 0; i < batch; i += hn::Lanes(kWords)) {
      const WordVector low = hn::LoadU(kWords, &characters[i]);
      const WordVector passed = up_to_last_space(low);
      all_passed = hn::And(all_passed, passed);
      hn::StoreU(passed, kWords, &low_passed[i]);
      hn::StoreU(value_of(digits_of(low, passed)), kWords, values + i);
    }
    if (hn::AllFalse(kWords, is_spaceless(all_passed))) continue;
    gather(batch, 16);
    all_passed = each(0x10);
    for (std::size_t i = 0; i < batch; i += hn::Lanes(kWords)) {
      const WordVector high = hn::IfThenElseZero(is_spaceless(hn::LoadU(kWords, &low_passed[i])),
                                                 hn::LoadU(kWords, &characters[i]));
      const WordVector passed = up_to_last_space(high);
      all_passed = hn::And(all_passed, passed);
      const WordVector value =
          low_times(value_of(digits_of(high, passed)), 100'000'000) + hn::LoadU(kWords, values + i);
      hn::StoreU(hn::IfThenElse(is_spaceless(passed), each(UINT64_MAX), value), kWords, values + i);
    }
    are_short = are_short && hn::AllFalse(kWords, is_spaceless(all_passed));
  }
  return are_short;
}

}  // namespace
}  // namespace nimber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nimber {

bool read_short_numbers(const char* text, const std::uint32_t* ends, std::size_t count,
                        std::int64_t* numbers) {
  return NIMBER_VECTOR_CALL(read_numbers)(text, ends, count, numbers);
}

TokenEnds find_token_ends(const char* text, std::size_t first, std::size_t end, std::uint32_t* ends) {
  return NIMBER_VECTOR_CALL(find_ends)(text, first, end, ends);
}

}  // namespace nimber
#endif

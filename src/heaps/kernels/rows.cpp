#include "heaps/kernels/rows.hpp"

#include <bit>
#include <cstring>

#include "core/vector_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "heaps/kernels/rows.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nimber::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// A shuffle gives 0 for a byte with this bit.
constexpr std::uint8_t kNotInRow = 0x80;

/// For each xor and each code of a row, their bit among the first eight codes; then among the other eight.
alignas(64) constexpr auto kBitsOfCodes = [] {
  std::array<std::uint8_t, 2 * kRowCodes * kRowCodes> bits{};
  for (std::size_t i = 0; i < bits.size(); ++i) {
    const std::size_t code = (i ^ (i / kRowCodes)) % kRowCodes;
    bits[i] = static_cast<std::uint8_t>((1U << code) >> (i / (kRowCodes * kRowCodes) * 8));
  }
  return bits;
}();

void write_rows(const RowView& rows, const CommonCode* codes) {
  std::array<std::uint8_t, kBlockHeaps> row_of;
  std::array<std::uint8_t, kBlockHeaps> within;
  for (std::size_t i = 0; i < kBlockHeaps; ++i) {
    row_of[i] = static_cast<std::uint8_t>(codes[i] / kRowCodes);
    within[i] = codes[i] % kRowCodes;
  }
  const auto [first, stride, count] = rows;
  for (std::size_t row = 0; row < count; ++row) {
    std::uint8_t* bytes = first + row * stride;
    for (std::size_t i = 0; i < kBlockHeaps; ++i) {
      bytes[i] = within[i] | (row_of[i] == static_cast<std::uint8_t>(row) ? 0 : kNotInRow);
    }
    std::memset(bytes + kBlockHeaps, kNotInRow, kBlockHeaps);
  }
}

/// Adds what a run of moves reaches from one row, all of which lies in one other row.
template <std::size_t kHeaps>
HWY_INLINE void unite_run(const RowMoves::Move* first, const RowMoves::Move* end, const std::uint8_t* row,
                          std::uint8_t* reached) {
  const std::uint8_t* const low_bits = kBitsOfCodes.data();
  const std::uint8_t* const high_bits = low_bits + kRowCodes * kRowCodes;
#if HWY_TARGET == HWY_SCALAR
  for (const auto* move = first; move != end; ++move) {
    for (std::size_t i = 0; i < kHeaps; ++i) {
      const std::uint8_t code = (row - move->offset)[i];
      if (code >= kNotInRow) continue;
      reached[i] |= low_bits[move->within_row + code];
      reached[kReachHeaps + i] |= high_bits[move->within_row + code];
    }
  }
#else
  constexpr hn::CappedTag<std::uint8_t, kHeaps> kBytes;
  constexpr std::size_t kLanes = hn::MaxLanes(kBytes);
  constexpr std::size_t kVectors = std::min<std::size_t>(4, kHeaps / kLanes);
  for (std::size_t heap = 0; heap < kHeaps; heap += kVectors * kLanes) {
    // NOLINTNEXTLINE(modernize-avoid-c-arrays): see core/vector_targets.hpp
    hn::Vec<decltype(kBytes)> low[kVectors], high[kVectors];
    for (std::size_t i = 0; i < kVectors; ++i) {
      low[i] = hn::LoadU(kBytes, reached + heap + i * kLanes);
      high[i] = hn::LoadU(kBytes, reached + kReachHeaps + heap + i * kLanes);
    }
    for (const auto* move = first; move != end; ++move) {
      const auto to_low = hn::LoadDup128(kBytes, low_bits + move->within_row);
      const auto to_high = hn::LoadDup128(kBytes, high_bits + move->within_row);
      const std::uint8_t* at = row + heap - move->offset;
      for (std::size_t i = 0; i < kVectors; ++i) {
        const auto codes = hn::LoadU(kBytes, at + i * kLanes);
        low[i] = hn::Or(low[i], hn::TableLookupBytesOr0(to_low, codes));
        high[i] = hn::Or(high[i], hn::TableLookupBytesOr0(to_high, codes));
      }
    }
    for (std::size_t i = 0; i < kVectors; ++i) {
      hn::StoreU(low[i], kBytes, reached + heap + i * kLanes);
      hn::StoreU(high[i], kBytes, reached + kReachHeaps + heap + i * kLanes);
    }
  }
#endif
}

// All moves read one row before the next, so that the row stays in the L1 cache.
template <std::size_t kHeaps>
HWY_INLINE void unite(const RowMoves& moves, const RowView& rows, std::uint8_t* reached) {
  for (std::size_t from = 0; from < rows.count; ++from) {
    const RowMoves::Move* first = moves.moves.data();
    for (const RowMoves::Run& run : moves.runs) {
      const RowMoves::Move* end = moves.moves.data() + run.end;
      if (const std::size_t to = from ^ run.between_rows; to < rows.count)
        unite_run<kHeaps>(first, end, rows.bytes + from * rows.stride, reached + 2 * to * kReachHeaps);
      first = end;
    }
  }
}

void unite_in_span(const RowMoves& moves, const RowView& rows, std::uint8_t* reached) {
  unite<kSpanHeaps>(moves, rows, reached);
}

void unite_in_block(const RowMoves& moves, const RowView& rows, std::uint8_t* reached) {
  unite<kBlockHeaps>(moves, rows, reached);
}

/// `planes` may be a constant, which unrolls its loops.
HWY_INLINE void choose_with(const std::uint8_t* HWY_RESTRICT reached, auto planes,
                            const std::uint64_t* HWY_RESTRICT echoes, CommonCode* HWY_RESTRICT codes) {
  static_assert(std::endian::native == std::endian::little, "words are put together from bytes");
  alignas(64) std::array<std::uint64_t, kMostCodes / kPlaneCodes * kBlockHeaps> words;
  for (std::size_t plane = 0; plane < planes; ++plane) {
    auto* bytes = reinterpret_cast<std::uint8_t*>(&words[plane * kBlockHeaps]);
    for (std::size_t i = 0; i < kBlockHeaps; ++i) {
      for (std::size_t k = 0; k < 8; ++k) bytes[8 * i + k] = reached[(8 * plane + k) * kReachHeaps + i];
    }
  }
  // Each heap waits for the one before it. So the echoes within a group do not go through vectors and stores.
  constexpr std::size_t kGroup = 4;
  constexpr hn::CappedTag<std::uint64_t, kGroup> kWords;
  for (std::size_t group = 0; group < kBlockHeaps; group += kGroup) {
    std::array<const std::uint64_t*, kGroup> echo;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kGroup; ++i) {
      std::size_t code = 0;
      for (std::size_t plane = planes; plane-- > 0;) {
        std::uint64_t word = words[plane * kBlockHeaps + group + i];
        for (std::size_t j = 0; j < i; ++j) word |= echo[j][plane * kBlockHeaps + i - j];
        // Which plane is not full is a coin toss, so a branch would be slow.
        const auto least = static_cast<std::size_t>(std::countr_one(word));
        code = least + (code & -(least / kPlaneCodes));
      }
      codes[group + i] = static_cast<CommonCode>(code);
      echo[i] = echoes + code * planes * kBlockHeaps;
    }
    for (std::size_t lane = group + kGroup; lane < kBlockHeaps; lane += hn::MaxLanes(kWords)) {
      for (std::size_t at = lane; at < planes * kBlockHeaps; at += kBlockHeaps) {
        auto all = hn::Load(kWords, &words[at]);
        for (std::size_t j = 0; j < kGroup; ++j)
          all = hn::Or(all, hn::LoadU(kWords, echo[j] + at - group - j));
        hn::Store(all, kWords, &words[at]);
      }
    }
  }
}

void choose_in_block(const std::uint8_t* reached, std::size_t planes, const std::uint64_t* echoes,
                     CommonCode* codes) {
  if (planes == 1) return choose_with(reached, std::integral_constant<std::size_t, 1>(), echoes, codes);
  choose_with(reached, planes, echoes, codes);
}

}  // namespace
}  // namespace nimber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nimber {

void write_block(const RowView& rows, const CommonCode* codes) {
  NIMBER_VECTOR_CALL(write_rows)(rows, codes);
}

void unite_span(const RowMoves& moves, const RowView& rows, std::uint8_t* reached) {
  NIMBER_VECTOR_CALL(unite_in_span)(moves, rows, reached);
}

void unite_block(const RowMoves& moves, const RowView& rows, std::uint8_t* reached) {
  NIMBER_VECTOR_CALL(unite_in_block)(moves, rows, reached);
}

void choose_codes(const std::uint8_t* reached, std::size_t planes, const std::uint64_t* echoes,
                  CommonCode* codes) {
  NIMBER_VECTOR_CALL(choose_in_block)(reached, planes, echoes, codes);
}

}  // namespace nimber
#endif

#include "heaps/kernels/bitmaps.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>

#include "core/vector_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "heaps/kernels/bitmaps.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nimber::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

bool strike_out_heaps(std::span<const Bitmaps::Lookup> lookups, const std::uint8_t* bitmaps, Stretch& heaps) {
  constexpr hn::ScalableTag<std::uint64_t> kWords;
  constexpr std::size_t kLanes = hn::MaxLanes(kWords);
  using WordVector = hn::Vec<decltype(kWords)>;
  constexpr std::size_t kVectors = std::tuple_size_v<Stretch> / kLanes;
  const auto load = [](const std::uint8_t* bytes) HWY_ATTR {
    WordVector words;
    std::memcpy(&words.raw, bytes, sizeof words);
    return words;
  };

  for (auto lookup = lookups.begin();;) {
    if (std::reduce(heaps.begin(), heaps.end(), std::uint64_t{0}, std::bit_or()) == 0) return true;
    if (lookup == lookups.end()) return false;
    // Lookups with one shift are united first, and shifted once.
    const int shift = lookup->shift();
    WordVector united[kVectors];  // NOLINT(modernize-avoid-c-arrays): see core/vector_targets.hpp
    for (WordVector& words : united) words = hn::Zero(kWords);
    std::uint8_t last_byte = 0;
    for (; lookup != lookups.end() && lookup->shift() == shift; ++lookup) {
      const std::uint8_t* at = bitmaps + lookup->byte();
      for (std::size_t i = 0; i < kVectors; ++i)
        united[i] = hn::Or(united[i], load(at + i * sizeof(WordVector)));
      last_byte |= at[sizeof heaps];
    }
    std::array<std::uint64_t, std::tuple_size_v<Stretch> + 1> hits;
    for (std::size_t i = 0; i < kVectors; ++i) hn::StoreU(united[i], kWords, &hits[i * kLanes]);
    hits.back() = last_byte;
    for (std::size_t i = 0; i < heaps.size(); ++i)
      heaps[i] &= ~(hits[i] >> shift | hits[i + 1] << 1 << (63 - shift));
  }
}

}  // namespace
}  // namespace nimber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nimber {

static_assert(std::endian::native == std::endian::little, "bitmaps are written as bytes and read as words");

void Bitmaps::cover(const Value* g, std::size_t first, std::size_t end) {
  if (end > origin_ + 2 * kMostHeaps) {
    forget_from(g, begin_);
    origin_ = first / 8 * 8;
    begin_ = end_ = std::max(origin_, kReach + 1) - kReach;
  }
  // In locals, since a store through a byte pointer could change any member.
  std::uint8_t* const bytes = byte_of(origin_) - kReach / 8;
  std::size_t* const counts = counts_.data();
  const std::size_t shift = kReach - origin_;
  Value largest = largest_;
  covered_ += end - end_;
  for (std::size_t heap = std::exchange(end_, end); heap < end; ++heap) {
    const Value value = g[heap];
    bytes[value * kBytesPerValue + (heap + shift) / 8] |= static_cast<std::uint8_t>(1U << (heap % 8));
    ++counts[value];
    largest = std::max(largest, value);
  }
  largest_ = largest;
}

void Bitmaps::forget_from(const Value* g, std::size_t heap) {
  if (heap <= begin_) {
    std::memset(pages_.data(), 0, (largest_ + std::size_t{1}) * kBytesPerValue);
    end_ = begin_;
  }
  for (; end_ > heap; --end_) {
    byte_of(end_ - 1)[g[end_ - 1] * kBytesPerValue] &= static_cast<std::uint8_t>(~(1U << ((end_ - 1) % 8)));
  }
}

bool Bitmaps::strike_out(std::span<const Lookup> lookups, std::size_t start, Stretch& heaps) const {
  return NIMBER_VECTOR_CALL(strike_out_heaps)(lookups, byte_of(start), heaps);
}

void Bitmaps::add_heaps_with(std::size_t value, std::size_t start, Stretch& heaps) const {
  Stretch with_value;
  std::memcpy(with_value.data(), byte_of(start) + value * kBytesPerValue, sizeof with_value);
  for (std::size_t i = 0; i < heaps.size(); ++i) heaps[i] |= with_value[i];
}

}  // namespace nimber
#endif

// Each rare heap pairs every heap with the one a fixed offset before it. With each heap's code kept
// as one bit in a row, what a block of heaps reaches is an OR of whole stretches of rows. Only moves
// within the block are left to do heap by heap.
#include "heaps/kernels/guesser.hpp"

#include <algorithm>
#include <numeric>

namespace nimber {
namespace {

/// The rings stop growing at 32 MiB; pairings that reach further back are read from the table.
constexpr std::size_t kMostRowWords = std::size_t{1} << 22;

std::uint64_t bit_of(std::size_t code) { return std::uint64_t{1} << (code % kPlaneCodes); }

}  // namespace

Guesser::Guesser(const Splitting& moves, const SparseSpace& space, const Colouring& colouring, Budget& budget)
    : moves_(moves),
      space_(space),
      colouring_(colouring),
      code_count_(colouring_.width / 2),
      plane_count_((code_count_ + kPlaneCodes - 1) / kPlaneCodes),
      budget_(budget),
      pairings_(&budget),
      beyond_ring_(&budget),
      value_of_code_(&budget),
      rows_(&budget),
      heaps_in_plane_(plane_count_),
      echoes_(&budget),
      reached_values_(colouring_.width, &budget) {
  for (std::size_t i = 0; i < 2 * code_count_; ++i) {
    value_of_code_.push_back(colouring_.common_value(i % code_count_, i / code_count_));
  }
  for (const std::size_t take : moves.single_takes) {
    // After an odd take, a value that was common by parity is rare.
    if ((take & colouring_.by_parity) == 0) add_pairing(take, 0);
  }
}

void Guesser::add_pairing(std::size_t offset, Value value) {
  pairings_.push_back({offset, value});
  longest_offset_ = std::max(longest_offset_, offset);
  plan_again_at_ = 0;
}

std::size_t Guesser::guess(Value* g, std::size_t first, std::size_t end) {
  for (; paired_rare_heaps_ < space_.rare_heaps().size(); ++paired_rare_heaps_) {
    const std::size_t rare = space_.rare_heaps()[paired_rare_heaps_];
    for (const Split& split : moves_.splits) add_pairing(rare + split.take, g[rare]);
  }
  load_rows(g, first);

  alignas(64) std::array<std::uint64_t, kMostPlanes * kBlockHeaps> reached;
  std::array<std::uint32_t, kBlockHeaps> codes{};
  while (rows_end_ < end) {
    if (rows_end_ >= plan_again_at_) plan();
    const std::size_t block = rows_end_ / kBlockHeaps * kBlockHeaps;
    const std::size_t stop = std::min(end - block, kBlockHeaps);
    begin_block(g, block, rows_end_ - block, reached.data());
    for (bool has_code = false; rows_end_ < block + stop; has_code = true) {
      const std::size_t start = rows_end_ - block;
      const std::size_t full =
          choose_codes(reached.data(), sources_.size(), echoes_.data(), start, stop, has_code, codes.data());
      for (std::size_t i = start; i < full; ++i) {
        if (codes[i] >= code_count_) return rows_end_ = block + i;
        g[block + i] = value_of_code_[i % 2 * code_count_ + codes[i]];
        set_row(block + i, codes[i]);
      }
      rows_end_ = block + full;
      if (full == stop) break;
      codes[full] = static_cast<std::uint32_t>(least_code_beyond_planes(g, rows_end_));
      if (codes[full] >= code_count_) return rows_end_;
    }
  }
  return end;
}

void Guesser::load_rows(const Value* g, std::size_t end) {
  // Some room to spare, so that wrong guesses seldom push out rows that are still needed.
  const std::size_t wanted = std::bit_ceil(longest_offset_ + longest_offset_ / 4 + 2 * kBlockHeaps);
  if (const std::size_t size = std::min(wanted, kMostRowWords / plane_count_); size != ring_size_) {
    ring_size_ = size;
    rows_ = decltype(rows_)(&budget_);
    rows_.resize(plane_count_ * (size + kBlockHeaps));
    rows_begin_ = SIZE_MAX;
  }
  const std::size_t needed = end - std::min({end - 1, longest_offset_, ring_size_ - 2 * kBlockHeaps});
  if (rows_begin_ > needed || rows_end_ < needed) rows_begin_ = rows_end_ = needed;
  for (; rows_end_ < end; ++rows_end_) {
    clear_rows(rows_end_, 1);
    if (colouring_.is_common(g[rows_end_], rows_end_)) set_row(rows_end_, colouring_.code_of(g[rows_end_]));
  }
}

void Guesser::clear_rows(std::size_t first, std::size_t count) {
  const std::size_t at = first & (ring_size_ - 1);
  for (std::size_t plane = 0; plane < plane_count_; ++plane) {
    std::uint64_t* ring = &rows_[plane * (ring_size_ + kBlockHeaps)];
    std::fill_n(ring + at, count, 0);
    if (at < kBlockHeaps) std::fill_n(ring + ring_size_ + at, count, 0);
  }
  if (first + count > ring_size_) rows_begin_ = std::max(rows_begin_, first + count - ring_size_);
}

inline void Guesser::set_row(std::size_t heap, std::size_t code) {
  const std::size_t at = heap & (ring_size_ - 1);
  std::uint64_t* ring = &rows_[code / kPlaneCodes * (ring_size_ + kBlockHeaps)];
  ring[at] = bit_of(code);
  if (at < kBlockHeaps) ring[ring_size_ + at] = bit_of(code);
  // The plan leaves out the planes that are empty.
  if (heaps_in_plane_[code / kPlaneCodes]++ == 0) plan_again_at_ = 0;
}

void Guesser::plan() {
  // A plane for a whole block pays if one heap in this many would else be done singly.
  constexpr std::size_t kHeapsWorthAPlane = 12;
  const std::size_t heaps = std::reduce(heaps_in_plane_.begin(), heaps_in_plane_.end());
  std::size_t planes = plane_count_;
  for (std::size_t above = 0;
       planes > 1 && (above += heaps_in_plane_[planes - 1]) * kHeapsWorthAPlane <= heaps;)
    --planes;
  plan_again_at_ = 2 * rows_end_;

  sources_.clear();
  beyond_ring_.clear();
  for (std::size_t plane = 0; plane < planes; ++plane) sources_.push_back(sources_of(plane));
  std::ranges::copy_if(pairings_, std::back_inserter(beyond_ring_),
                       [&](const Pairing& pairing) { return !is_in_ring(pairing); });

  const std::size_t codes = plane_count_ * kPlaneCodes;
  const auto is_near = [](const Pairing& pairing) { return pairing.offset < kBlockHeaps; };
  if (echoes_.size() == (codes * planes + 1) * kBlockHeaps) return;
  echoes_.assign((codes * planes + 1) * kBlockHeaps, 0);
  for (const Pairing& pairing : pairings_) {
    for (std::size_t code = 0; is_near(pairing) && code < codes; ++code) {
      const std::size_t reached = code ^ colouring_.code_of(pairing.value);
      if (reached / kPlaneCodes >= planes) continue;
      echoes_[(code * planes + reached / kPlaneCodes + 1) * kBlockHeaps + pairing.offset] |= bit_of(reached);
    }
  }
}

RowSources Guesser::sources_of(std::size_t plane) const {
  RowSources result{decltype(RowSources::sources)(&budget_)};
  const auto each_source = [&](auto visit) {
    for (const Pairing& pairing : pairings_) {
      const std::size_t code = colouring_.code_of(pairing.value);
      const std::size_t from = plane ^ (code / kPlaneCodes);
      if (is_in_ring(pairing) && heaps_in_plane_[from] > 0) visit(code % kPlaneCodes, pairing.offset, from);
    }
  };
  auto& first = result.first_with_xor;
  each_source([&](std::size_t x, std::size_t /*offset*/, std::size_t /*from*/) { ++first[x + 1]; });
  std::partial_sum(first.begin(), first.end(), first.begin());
  result.sources.resize(first.back());
  auto next = first;
  each_source([&](std::size_t x, std::size_t offset, std::size_t from) {
    result.sources[next[x]++] = {static_cast<std::uint32_t>(offset),
                                 static_cast<std::uint32_t>(from * (ring_size_ + kBlockHeaps))};
  });
  return result;
}

void Guesser::begin_block(const Value* g, std::size_t block, std::size_t first, std::uint64_t* reached) {
  clear_rows(block + first, kBlockHeaps - first);
  for (std::size_t plane = 0; plane < sources_.size(); ++plane) {
    unite_rows(sources_[plane], rows_.data(), ring_size_, block, reached + plane * kBlockHeaps);
  }
  for (const Pairing& pairing : beyond_ring_) {
    for (std::size_t i = first; i < kBlockHeaps; ++i) {
      const std::size_t value = g[block + i - pairing.offset] ^ pairing.value;
      const std::size_t code = colouring_.code_of(value);
      if (code / kPlaneCodes < sources_.size() && colouring_.is_common(value, block + i)) {
        reached[code / kPlaneCodes * kBlockHeaps + i] |= bit_of(code);
      }
    }
  }
}

std::size_t Guesser::least_code_beyond_planes(const Value* g, std::size_t heap) {
  std::uint8_t* reached = reached_values_.data();
  std::ranges::fill(reached_values_, 0);
#pragma GCC unroll 4
  for (const Pairing& pairing : pairings_) reached[g[heap - pairing.offset] ^ pairing.value] = 1;
  std::size_t code = sources_.size() * kPlaneCodes;
  while (code < code_count_ && reached[value_of_code_[heap % 2 * code_count_ + code]] != 0) ++code;
  return code;
}

}  // namespace nimber

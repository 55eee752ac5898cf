// Each rare heap pairs every heap with the one a fixed offset before it. So what a stretch of heaps reaches
// is a union over earlier stretches of the rows. Only moves within a block are left to do heap by heap.
#include "heaps/kernels/guesser.hpp"

#include <algorithm>
#include <cstring>

namespace nimber {

Guesser::Guesser(const Splitting& moves, const SparseSpace& space, const Colouring& colouring, Budget& budget,
                 std::size_t most_history)
    : moves_(moves),
      space_(space),
      colouring_(colouring),
      budget_(budget),
      most_history_(most_history),
      value_of_code_(&budget),
      near_(&budget),
      far_(&budget),
      rows_(&budget),
      echoes_(&budget),
      near_moves_(budget),
      far_moves_(budget),
      beyond_rows_(&budget) {
  for (std::size_t i = 0; i < colouring_.width; ++i)
    value_of_code_.push_back(colouring_.common_value(i / 2, i));
  for (const std::size_t take : moves.single_takes) {
    // After an odd take, a value that was common by parity is rare.
    if ((take & colouring_.by_parity) == 0) add_pairing(take, 0);
  }
  if (moves.longest_take > kBlockHeaps) {
    delays_ = {0};
  } else {
    for (const Split& split : moves.splits) delays_.push_back(split.take);
  }
}

std::size_t Guesser::first_heap(const Splitting& moves, const SparseSpace& space) {
  const std::size_t last_rare = space.rare_heaps().empty() ? 0 : space.rare_heaps().back();
  return last_rare + moves.longest_take + kBlockHeaps + 1;
}

void Guesser::pair_with(std::size_t rare, Value value) {
  if (moves_.longest_take > kBlockHeaps) {
    for (const Split& split : moves_.splits) add_pairing(rare + split.take, value);
  } else if (rare >= kSpanHeaps) {
    add_pairing(rare, value);
  } else {
    for (const Split& split : moves_.splits) near_.push_back({rare + split.take, value});
  }
  is_planned_ = false;
}

void Guesser::add_pairing(std::size_t offset, Value value) {
  (offset < kSpanHeaps ? near_ : far_).push_back({offset, value});
}

std::size_t Guesser::guess(Value* g, std::size_t first, std::size_t end) {
  for (; paired_rare_heaps_ < space_.rare_heaps().size(); ++paired_rare_heaps_) {
    const std::size_t rare = space_.rare_heaps()[paired_rare_heaps_];
    pair_with(rare, g[rare]);
  }
  load_rows(g, first);
  if (!is_planned_) plan();

  const std::size_t code_count = std::min(colouring_.width / 2, row_count_ * kRowCodes);
  alignas(64) SpanReach far;
  alignas(64) SpanReach reached;
  std::array<CommonCode, kBlockHeaps> codes;
  for (std::size_t block = first; block < end; block += kBlockHeaps) {
    const RowView rows = rows_from(block);
    const std::size_t in_span = (block - first) % kSpanHeaps;
    if (in_span == 0) begin_span(g, block, block == first, far, reached);
    unite_block(near_moves_, rows, &reached[in_span]);
    choose_codes(&reached[in_span], plane_count(), echoes_.data(), codes.data());
    write_block(rows, codes.data());
    for (std::size_t i = 0; i < std::min(kBlockHeaps, end - block); ++i) {
      if (codes[i] >= code_count) return rows_end_ = block + i;
      g[block + i] = value_of_code_[2 * std::size_t{codes[i]} + (block + i) % 2];
    }
  }
  return rows_end_ = end;
}

void Guesser::load_rows(const Value* g, std::size_t end) {
  constexpr std::size_t kLeastHistory = 4096;
  const std::size_t longest_offset = first_heap(moves_, space_) - 1;
  // Some room to spare, so that wrong guesses seldom push out heaps that are still needed.
  const std::size_t history = std::min(std::bit_ceil(longest_offset + longest_offset / 4 + kLeastHistory),
                                       most_history_ / row_count_);
  const std::size_t needed = end - std::min(longest_offset, history);
  if (history != history_) {
    history_ = history;
    rows_ = decltype(rows_)(&budget_);
    rows_.resize(row_count_ * (2 * history_ + 2 * kSpanHeaps));
    is_planned_ = false;
    rows_begin_ = SIZE_MAX;
  }
  if (rows_begin_ > needed || rows_end_ < needed) rows_begin_ = rows_end_ = needed;

  // The last block ends in heaps without a code, as a guess expects to find them.
  std::size_t rows_needed = row_count_;
  for (std::size_t block = rows_end_; block <= end; block += kBlockHeaps) {
    std::array<CommonCode, kBlockHeaps> codes;
    codes.fill(kNoCode);
    for (std::size_t heap = block; heap < std::min(block + kBlockHeaps, end); ++heap) {
      if (!colouring_.is_common(g[heap], heap)) continue;
      codes[heap - block] = static_cast<CommonCode>(colouring_.code_of(g[heap]));
      rows_needed = std::max(rows_needed, codes[heap - block] / kRowCodes + 1);
    }
    write_block(rows_from(block), codes.data());
  }
  rows_end_ = end;
  if (rows_needed == row_count_) return;
  row_count_ = rows_needed;
  history_ = 0;
  load_rows(g, end);
}

RowView Guesser::rows_from(std::size_t heap) {
  const std::size_t stride = rows_.size() / row_count_;
  if (heap - rows_begin_ > 2 * history_) {
    const std::size_t dropped = heap - history_ - rows_begin_;
    for (std::size_t row = 0; row < rows_.size(); row += stride) {
      std::memmove(&rows_[row], &rows_[row + dropped], history_ + kBlockHeaps);
    }
    rows_begin_ += dropped;
  }
  return {&rows_[heap - rows_begin_], stride, row_count_};
}

void Guesser::plan() {
  plan_moves(near_moves_, near_);
  plan_moves(far_moves_, far_);
  beyond_rows_.clear();
  std::ranges::remove_copy_if(far_, std::back_inserter(beyond_rows_),
                              [&](const Pairing& pairing) { return is_in_rows(pairing); });
  is_planned_ = true;

  const std::size_t planes = plane_count();
  const std::size_t codes = planes * kPlaneCodes;
  if (echoes_.size() != (codes + 1) * planes * kBlockHeaps)
    echoes_.assign((codes + 1) * planes * kBlockHeaps, 0);
  for (const Pairing& pairing : near_) {
    for (std::size_t code = 0; pairing.offset < kBlockHeaps && code < codes; ++code) {
      const std::size_t reached = code ^ colouring_.code_of(pairing.value);
      if (reached >= codes) continue;
      echoes_[(code * planes + reached / kPlaneCodes) * kBlockHeaps + pairing.offset] |=
          std::uint64_t{1} << (reached % kPlaneCodes);
    }
  }
}

void Guesser::plan_moves(RowMoves& moves, const Pairings& pairings) const {
  const auto each_move = [&](auto visit) {
    for (const Pairing& pairing : pairings) {
      if (is_in_rows(pairing)) visit(pairing.offset, colouring_.code_of(pairing.value));
    }
  };
  // A counting sort by code / kRowCodes.
  std::array<std::size_t, kMostCodes / kRowCodes> next{};
  each_move([&](std::size_t /*offset*/, std::size_t code) { ++next[code / kRowCodes]; });
  moves.runs.clear();
  std::size_t end = 0;
  for (std::size_t rows = 0; rows < next.size(); ++rows) {
    if (next[rows] > 0) moves.runs.push_back({rows, end + next[rows]});
    end += std::exchange(next[rows], end);
  }
  moves.moves.resize(end);
  each_move([&](std::size_t offset, std::size_t code) {
    moves.moves[next[code / kRowCodes]++] = {static_cast<std::uint32_t>(offset) & 0xFFFFFF,
                                             static_cast<std::uint8_t>(code * kRowCodes)};
  });
}

/// `far` has what the far pairings reach without a delay, from the block before the span and from the span.
void Guesser::begin_span(const Value* g, std::size_t span, bool is_first, SpanReach& far,
                         SpanReach& reached) {
  const std::size_t bytes = row_count_ * kRowCodes / 8 * kReachHeaps;
  const RowView rows = rows_from(span);
  if (is_first) {
    std::memset(reached.data(), 0, plane_count() * kPlaneCodes / 8 * kReachHeaps);
    std::memset(far.data(), 0, bytes);
    unite_block(far_moves_, {rows.bytes - kBlockHeaps, rows.stride, rows.count}, &far[kSpanHeaps]);
    add_beyond_rows(g, span - kBlockHeaps, kBlockHeaps, &far[kSpanHeaps]);
  }
  for (std::size_t eight = 0; eight < bytes; eight += kReachHeaps) {
    std::memcpy(&far[eight], &far[eight + kSpanHeaps], kBlockHeaps);
    std::fill_n(&far[eight + kBlockHeaps], kSpanHeaps, 0);
  }
  unite_span(far_moves_, rows, &far[kBlockHeaps]);
  add_beyond_rows(g, span, kSpanHeaps, &far[kBlockHeaps]);

  std::memset(reached.data(), 0, bytes);
  for (const std::size_t delay : delays_) {
    for (std::size_t i = 0; i < bytes - kBlockHeaps; ++i) reached[i] |= far[i + kBlockHeaps - delay];
  }
}

void Guesser::add_beyond_rows(const Value* g, std::size_t first, std::size_t count, std::uint8_t* far) const {
  for (const Pairing& pairing : beyond_rows_) {
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t value = g[first + i - pairing.offset] ^ pairing.value;
      const std::size_t code = colouring_.code_of(value);
      if (code < row_count_ * kRowCodes && colouring_.is_common(value, first + i + delays_[0])) {
        far[code / 8 * kReachHeaps + i] |= static_cast<std::uint8_t>(1U << (code % 8));
      }
    }
  }
}

}  // namespace nimber

// Marking the value of a split takes a cycle, but a vector compares many splits with one value in that
// time. So the first splits are marked, which reaches most values, the next are sifted for any value
// that is left, and the last few values are looked for one by one. A thread starts on a heap before the
// heaps just below it are known, and adds the few moves that lead to them when its turn comes.
#include "heaps/kernels/scanner.hpp"

#include <algorithm>
#include <cstring>

namespace nimber {

void Scanner::work(Job& job) {
  for (std::size_t heap = job.front.claim(1); heap < job.end; heap = job.front.claim(1)) {
    const std::size_t value = value_of(job, heap);
    const std::size_t width = job.width.load(std::memory_order_relaxed);
    if (value == kValueCount) job.overflow = std::min<std::size_t>(job.overflow, heap);
    if (value == width && value < kValueCount) job.width = 2 * width;
    job.g[heap] = static_cast<Value>(value);
    job.front.finish_below(heap + 1);
    std::memset(reached_.data(), 0, width);
  }
}

std::size_t Scanner::value_of(Job& job, std::size_t heap) {
  const Value* g = job.g;
  const std::size_t known = job.front.finished();
  // A split whose smaller part is below this may have a larger part that is still unknown.
  const std::size_t early = heap - known + 1;
  const bool lists_rare = space_.exists() && space_.rare_heaps().size() < heap / 32;
  // The space does not know the heaps of this job, so all splits that leave one of them are marked.
  const std::size_t unmarked =
      std::max({early + marked_splits_, lists_rare ? heap - job.first + 1 : 0,
                std::min(sifted_splits_, 4 * std::min(space_.colouring().width, kSiftedValues))});
  const std::size_t unsifted = std::max(unmarked, sifted_splits_);

  mark_first_splits(job, heap, known, {early, unmarked});
  if (lists_rare) mark_rare_splits(g, heap, known);
  mark_splits(sift_pairs, g, heap, unmarked, unsifted);
  for (const std::size_t take : moves_.single_takes) {
    if (take >= early) reached_[g[heap - take]] = 1;
  }

  std::size_t low_searches = 0;
  std::size_t high_searches = 0;
  const auto least_unreached_from = [&](std::size_t value) {
    for (;; ++value) {
      value = static_cast<std::size_t>(
          static_cast<std::uint8_t*>(std::memchr(&reached_[value], 0, reached_.size() - value)) -
          reached_.data());
      if (value >= job.width.load(std::memory_order_relaxed)) return value;
      if (lists_rare && space_.colouring().is_common(value, heap)) return value;
      const bool is_low = value < kSiftedValues;
      if (!moves_.find(g, heap, static_cast<Value>(value), is_low ? unsifted : unmarked)) return value;
      ++(is_low ? low_searches : high_searches);
    }
  };
  std::size_t value = least_unreached_from(0);

  job.front.wait_for_turn(heap);
  mark_splits(mark_pairs, g, heap, 1, early);
  for (const std::size_t take : moves_.single_takes) {
    if (take < early) reached_[g[heap - take]] = 1;
  }
  if (reached_[value] != 0) value = least_unreached_from(value);

  // A stage should go on until it leaves as many values to look for as a search is times faster.
  const auto adapt = [&](std::size_t& splits, std::size_t searches, std::size_t wanted) {
    splits = std::min(heap / 2,
                      splits + (splits / 256 + 1) * std::min(searches, 64 * wanted) / wanted - splits / 256);
  };
  adapt(marked_splits_, high_searches, 5);
  adapt(sifted_splits_, low_searches, 6);
  return value;
}

void Scanner::mark_first_splits(Job& job, std::size_t heap, std::size_t known, SharedMarks::Parts parts) {
  for (const Split& split : moves_.splits) {
    const std::size_t total = heap - split.take;
    const std::size_t delay = split.take - moves_.splits[0].take;
    const std::size_t legal_end = split.last_part(heap) + 1;
    const std::size_t end = std::min(parts.end, legal_end);
    const bool is_kept = delay <= SharedMarks::kLongestDelay && heap - delay < known;
    const SharedMarks::Parts copied =
        is_kept ? job.marks.add_to(reached_.data(), total, legal_end) : SharedMarks::Parts{};
    mark_pairs(job.g, total, parts.first, std::min(copied.first, end), reached_.data());
    mark_pairs(job.g, total, std::max(parts.first, copied.end), end, reached_.data());
    if (delay == 0) job.marks.keep(total, {parts.first, end}, std::span(reached_).first(job.width));
  }
}

void Scanner::mark_splits(decltype(mark_pairs) mark, const Value* g, std::size_t heap, std::size_t first,
                          std::size_t end) {
  for (const Split& split : moves_.splits) {
    mark(g, heap - split.take, first, std::min(end, split.last_part(heap) + 1), reached_.data());
  }
}

void Scanner::mark_rare_splits(const Value* g, std::size_t heap, std::size_t known) {
  std::uint8_t* reached = reached_.data();
  const std::span<const std::size_t> rare = space_.rare_heaps();
  for (const Split& split : moves_.splits) {
    const std::size_t total = heap - split.take;
    const auto first = std::ranges::upper_bound(rare, total - std::min(total, known));
    const auto end = std::ranges::lower_bound(rare, total);
    const std::uint8_t reached_zero = reached[0];
#pragma GCC unroll 8
    for (auto part = first; part < end; ++part) reached[g[*part] ^ g[total - *part]] = 1;
    // Two equal parts may have given 0. For an even total 0 is rare, so it is looked for later.
    if (split.unequal && total % 2 == 0) reached[0] = reached_zero;
  }
}

}  // namespace nimber

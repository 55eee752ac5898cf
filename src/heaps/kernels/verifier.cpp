// A move that was a witness for one heap is one for many others, so each thread keeps those it finds.
// They are tried on a stretch of heaps at once, through bitmaps. A heap that none of them serves is
// scanned for a new one, and if it has none, its guess is wrong.
#include "heaps/kernels/verifier.hpp"

#include <algorithm>

namespace nimber {
namespace {

constexpr std::size_t kMostWitnesses = 1024;

void lower_to(std::atomic<std::size_t>& least, std::size_t number) {
  for (std::size_t old = least; number < old && !least.compare_exchange_weak(old, number);) {
  }
}

}  // namespace

Verifier::Verifier(const Splitting& moves, const Colouring& colouring, unsigned threads, Budget& budget)
    : moves_(moves), colouring_(colouring), bitmaps_(colouring.width, budget), witnesses_(&budget) {
  witnesses_.reserve(threads * colouring.width);
  while (witnesses_.size() < threads * colouring.width) {
    witnesses_.push_back({decltype(Witnesses::near)(&budget), decltype(Witnesses::far)(&budget)});
  }
}

void Verifier::work(Job& job, unsigned worker) {
  std::call_once(job.is_indexed, [&] { bitmaps_.cover(job.g, job.first, job.end); });
  const auto known = std::span(witnesses_).subspan(worker * colouring_.width, colouring_.width);
  for (std::size_t start = 0; (start = job.next_stretch.fetch_add(kStretchHeaps)) < job.failure;) {
    check_stretch(job, start, known);
  }
}

void Verifier::check_stretch(Job& job, std::size_t start, std::span<Witnesses> known) const {
  constexpr std::uint64_t kEvenHeaps = 0x5555555555555555;
  Stretch guessed_above{};
  for (std::size_t value = bitmaps_.largest_value(); value-- > 0;) {
    bitmaps_.add_heaps_with(value + 1, start, guessed_above);
    const std::uint64_t rare_at = (colouring_.is_common(value, 0) ? 0 : kEvenHeaps) |
                                  (colouring_.is_common(value, 1) ? 0 : ~kEvenHeaps);
    if (rare_at == 0) continue;
    Stretch open = guessed_above;
    for (std::uint64_t& word : open) word &= rare_at;
    if (start < job.first) open[0] &= ~std::uint64_t{0} << (job.first - start);

    auto& near = known[value].near;
    if (bitmaps_.strike_out(near, start, open)) continue;
    std::size_t effort = 0;
    for (std::size_t word = 0; word < open.size(); ++word) {
      while (open[word] != 0) {
        const std::size_t heap = start + 64 * word + static_cast<std::size_t>(std::countr_zero(open[word]));
        open[word] &= open[word] - 1;
        if (heap >= job.failure) break;
        const std::size_t tried = near.size();
        if (!is_reached(job, heap, static_cast<Value>(value), known[value], effort))
          lower_to(job.failure, heap);
        if (near.size() > tried) bitmaps_.strike_out(std::span(near).last(1), start, open);
      }
    }
  }
}

bool Verifier::is_reached(const Job& job, std::size_t heap, Value value, Witnesses& known,
                          std::size_t& effort) const {
  constexpr std::size_t kEffortWorthALookup = 2000;
  // Effort is counted in cycles, roughly. A further lookup pays only if the stragglers cost much.
  const Value* g = job.g;
  for (const auto& [offset, partner] : known.far) {
    effort += 2;
    if (offset < heap && g[heap - offset] == partner) return true;
  }
  if (const std::optional<Cut> cut = moves_.find(g, heap, value, 1)) {
    effort += 100 + cut->part * moves_.splits.size() / 8;
    if (effort > kEffortWorthALookup) learn(job, heap, value, *cut, known);
    return true;
  }
  const auto take = std::ranges::find(moves_.single_takes, value, [&](std::size_t t) { return g[heap - t]; });
  if (take == moves_.single_takes.end()) return false;
  if (*take <= Bitmaps::kReach) known.near.push_back(bitmaps_.lookup(*take, value));
  return true;
}

// Either part of a split can be the one that stays the same from heap to heap. The witness serves
// more heaps the more frequent the other part's value is, so a few splits are compared.
void Verifier::learn(const Job& job, std::size_t heap, Value value, Cut cut, Witnesses& known) const {
  constexpr int kSplitsCompared = 8;
  constexpr std::size_t kBitmapGain = 64;
  if (known.near.size() >= kMostWitnesses && known.far.size() >= kMostWitnesses) return;
  Witness best{};
  std::size_t best_worth = 0;
  const auto is_near = [&](std::size_t offset) {
    return offset <= Bitmaps::kReach && known.near.size() < kMostWitnesses;
  };
  const std::size_t last = std::max(Bitmaps::kReach, 2 * cut.part);
  std::optional<Cut> next = cut;
  for (int i = 0; i < kSplitsCompared && next;
       ++i, next = moves_.find(job.g, heap, value, next->part + 1, last)) {
    for (const std::size_t fixed : {next->part, heap - next->split->take - next->part}) {
      const std::size_t offset = fixed + next->split->take;
      const bool may_meet_its_equal = next->split->unequal && value == 0 && 2 * offset >= job.first;
      if (fixed >= job.first || may_meet_its_equal) continue;
      const Value partner = job.g[heap - offset];
      const std::size_t worth = bitmaps_.frequency(partner) * (is_near(offset) ? kBitmapGain : 1);
      if (worth > best_worth) best = {offset, partner}, best_worth = worth;
    }
  }
  if (best_worth == 0) return;
  if (is_near(best.offset)) {
    known.near.push_back(bitmaps_.lookup(best.offset, best.partner));
  } else if (known.far.size() < kMostWitnesses) {
    known.far.push_back(best);
  }
}

}  // namespace nimber

// A move that was a witness for one heap is one for many others, so those that are found are kept.
// They are tried on a stretch of heaps at once, through bitmaps. A heap that none of them serves is
// scanned for a new one, and if it has none, its guess is wrong.
#include "heaps/kernels/verifier.hpp"

#include <algorithm>

namespace nimber {
namespace {

constexpr std::size_t kMostWitnesses = 1024;
/// The effort to try one far witness. Effort is counted in processor cycles, roughly.
constexpr std::size_t kTryEffort = 2;

void lower_to(std::atomic<std::size_t>& least, std::size_t number) {
  for (std::size_t old = least; number < old && !least.compare_exchange_weak(old, number);) {
  }
}

}  // namespace

Verifier::Verifier(const Splitting& moves, const Colouring& colouring, Budget& budget)
    : moves_(moves), colouring_(colouring), bitmaps_(colouring.width, budget), witnesses_(&budget) {
  witnesses_.reserve(colouring.width);
  while (witnesses_.size() < colouring.width) {
    witnesses_.push_back({decltype(Witnesses::near)(&budget), decltype(Witnesses::far)(&budget)});
  }
}

void Verifier::work(Job& job) {
  constexpr std::uint64_t kEvenHeaps = 0x5555555555555555;
  std::call_once(job.is_indexed, [&] { bitmaps_.cover(job.g, job.first, job.end); });
  const std::size_t start = job.first / 8 * 8;
  const auto stretches = [&] { return (job.failure - start + kStretchHeaps - 1) / kStretchHeaps; };
  std::array<Stretch, Bitmaps::kMostHeaps / kStretchHeaps + 1> guessed_above{};
  const std::size_t largest = bitmaps_.largest_value();
  for (std::size_t taken = 0, above = largest; (taken = ++job.values_taken) <= largest;) {
    const std::size_t value = largest - taken;
    const std::uint64_t rare_at = (colouring_.is_common(value, 0) ? 0 : kEvenHeaps) |
                                  (colouring_.is_common(value, 1) ? 0 : ~kEvenHeaps);
    if (rare_at == 0) continue;
    for (std::size_t i = 0; i < stretches(); ++i) {
      for (std::size_t other = above; other > value; --other)
        bitmaps_.add_heaps_with(other, start + i * kStretchHeaps, guessed_above[i]);
      Stretch open = guessed_above[i];
      for (std::uint64_t& word : open) word &= rare_at;
      if (i == 0) open[0] &= ~std::uint64_t{0} << (job.first - start);
      check_stretch(job, start + i * kStretchHeaps, open, static_cast<Value>(value));
    }
    above = value;
  }
}

void Verifier::check_stretch(Job& job, std::size_t start, Stretch& open, Value value) {
  auto& near = witnesses_[value].near;
  if (bitmaps_.strike_out(near, start, open)) return;
  std::size_t effort = 0;
  for (std::size_t word = 0; word < open.size(); ++word) {
    while (open[word] != 0) {
      const std::size_t heap = start + 64 * word + static_cast<std::size_t>(std::countr_zero(open[word]));
      open[word] &= open[word] - 1;
      if (heap >= job.failure) return;
      const std::size_t tried = near.size();
      if (!is_reached(job, heap, value, witnesses_[value], effort)) return lower_to(job.failure, heap);
      if (near.size() == tried) continue;
      bitmaps_.strike_out(std::span(near).subspan(tried), start, open);
      for (auto learnt = near.begin() + static_cast<std::ptrdiff_t>(tried); learnt != near.end(); ++learnt) {
        const auto place =
            std::ranges::upper_bound(near.begin(), learnt, learnt->shift(), {}, &Bitmaps::Lookup::shift);
        std::rotate(place, learnt, learnt + 1);
      }
    }
  }
}

bool Verifier::is_reached(const Job& job, std::size_t heap, Value value, Witnesses& known,
                          std::size_t& effort) const {
  // A further witness pays only if the heaps that the lookups miss cost much.
  constexpr std::size_t kEffortWorthALookup = 3000;
  const Value* g = job.g;
  for (const auto& [offset, partner] : known.far) {
    effort += kTryEffort;
    if (offset < heap && g[heap - offset] == partner) return true;
  }
  if (const std::optional<Cut> cut = moves_.find(g, heap, value, 1)) {
    effort += scan_effort(*cut);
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
  constexpr int kSplitsCompared = 3;
  constexpr std::size_t kBitmapGain = 64;
  if (known.near.size() >= kMostWitnesses && known.far.size() >= kMostWitnesses) return;
  const auto is_near = [&](std::size_t offset) {
    return offset <= Bitmaps::kReach && known.near.size() < kMostWitnesses;
  };
  const auto may_meet_its_equal = [&](const Split& split, std::size_t fixed) {
    return split.unequal && value == 0 && 2 * (fixed + split.take) >= job.first;
  };
  Cut best{};
  std::size_t best_worth = 0;
  const std::size_t last = std::max(Bitmaps::kReach, 2 * cut.part);
  std::optional<Cut> next = cut;
  for (int i = 1; next;
       next = i++ < kSplitsCompared ? moves_.find(job.g, heap, value, next->part + 1, last) : std::nullopt) {
    for (const std::size_t fixed : {next->part, heap - next->split->take - next->part}) {
      if (fixed >= job.first || may_meet_its_equal(*next->split, fixed)) continue;
      const std::size_t worth =
          bitmaps_.frequency(job.g[fixed] ^ value) * (is_near(fixed + next->split->take) ? kBitmapGain : 1);
      if (worth > best_worth) best = {next->split, fixed}, best_worth = worth;
    }
  }
  if (best_worth == 0) return;
  const Value partner = job.g[best.part] ^ value;
  if (!is_near(best.part + best.split->take)) {
    // Each heap that the lookups miss tries a far witness, so it must save more scanning than that costs.
    const bool pays = scan_effort(cut) * bitmaps_.frequency(partner) > kTryEffort * bitmaps_.heaps_covered();
    if (pays && known.far.size() < kMostWitnesses)
      known.far.push_back({best.part + best.split->take, partner});
    return;
  }
  // The same part is as good a witness after any other take.
  for (const Split& split : moves_.splits) {
    if (is_near(best.part + split.take) && !may_meet_its_equal(split, best.part))
      known.near.push_back(bitmaps_.lookup(best.part + split.take, partner));
  }
}

}  // namespace nimber

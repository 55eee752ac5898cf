#include "heaps/heap_sequence.hpp"

#include <numeric>
#include <tuple>

#include "model/tuples.hpp"

namespace nimber {
namespace {

class MoveFinder {
 public:
  MoveFinder(HeapSequence& sequence, const Integer& heap, const Integer& target, MoveTally& tally,
             Budget& budget)
      : sequence_(sequence), heap_(heap), target_(target), tally_(tally), budget_(budget) {}

  void find() {
    sequence_.reach(heap_);
    const HeapRule& rule = sequence_.rule();
    const std::optional<ProvedPeriod>& period = sequence_.period();
    if (rule.most_parts() > 2) {
      const bool is_large =
          period && heap_ >= period->base + period->stride && heap_ > (rule.most_parts() == 3 ? 4000 : 500);
      return is_large ? stretch_moves(*period) : try_every_move();
    }
    for (const Take& take : rule.takes_up_to(heap_)) {
      if (period && period->saltus != 0 && take.most - take.least > sequence_.table().size()) {
        find_in_endless_range(take, *period);
        continue;
      }
      for (Integer rest = heap_ - take.least; rest >= heap_ - take.most; --rest) {
        budget_.spend(1 + boxed_bytes(rest) / 8);
        if (take.digit.leaves(rest == 0 ? 0 : 1) && sequence_.value(rest) == target_)
          tally_.add([&] { return heap_move(heap_, rest); });
        if (take.digit.leaves(2)) find_pairs(rest, take.digit.unequal);
      }
    }
  }

 private:
  Integer value_of(const Heaps& parts) {
    budget_.spend(parts.size());
    Integer value;
    for (const Integer& part : parts) value ^= sequence_.value(part);
    return value;
  }

  void try_every_move() {
    for (const Heaps& parts : sequence_.rule().moves(heap_)) {
      if (value_of(parts) == target_) tally_.add([&] { return heap_move(heap_, parts); });
    }
  }

  /// Once both parts are past the preperiod, the hits among the smaller parts repeat with the period.
  void find_pairs(const Integer& total, bool unequal) {
    const std::optional<ProvedPeriod>& period = sequence_.period();
    const Integer last = (total - (unequal ? 1 : 0)) / 2;
    if (last < 1) return;
    const std::size_t repeats_from = period ? period->preperiod + 1 : saturated_size(last) + 1;
    const std::size_t length = period ? period->length : 0;
    const std::size_t scanned = std::min(saturated_size(last), repeats_from + length - 1);
    // A total that is smaller by whole periods has the same hits, and is a word.
    const std::size_t floor = 2 * (repeats_from + length);
    const std::size_t reduced_total =
        saturated_size(period && total > floor ? floor + (total - floor) % length : total);

    std::pmr::vector<std::size_t> repeating(&budget_);
    for (std::size_t a = 1; a <= scanned; ++a) {
      budget_.spend();
      if ((sequence_.value(a) ^ sequence_.value(reduced_total - a)) != target_) continue;
      tally_.count(1);
      if (tally_.wants_more()) tally_.list(heap_move(heap_, Heaps{a, total - a}));
      if (a >= repeats_from) repeating.push_back(a);
    }
    if (repeating.empty()) return;
    const Integer later_periods = (last - repeats_from) / length;
    const Integer in_last_period = (last - repeats_from) % length + repeats_from;
    if (later_periods == 0) return;
    tally_.count((later_periods - 1) * repeating.size() +
                 (std::ranges::upper_bound(repeating, saturated_size(in_last_period)) - repeating.begin()));
    for (Integer shift = length; tally_.wants_more(); shift += length) {
      for (const std::size_t first : repeating) {
        if (shift + first > last) return;
        tally_.list(heap_move(heap_, Heaps{shift + first, total - shift - first}));
      }
    }
  }

  /// With a saltus, each place in the period has the target value once at most.
  void find_in_endless_range(const Take& take, const Period& period) {
    Numbers rests;
    for (std::size_t place = take.digit.leaves(0) ? 0 : 1; place < period.preperiod + 1 + period.length;
         ++place) {
      budget_.spend(1 + boxed_bytes(target_));
      const Integer rise = target_ - sequence_.value(place);
      if (place <= period.preperiod ? rise != 0 : rise < 0 || rise % period.saltus != 0) continue;
      const Integer rest = place + rise / period.saltus * period.length;
      if (rest >= heap_ - take.most && rest <= heap_ - take.least) rests.push_back(rest);
    }
    std::ranges::sort(rests, std::greater{});
    for (Integer& rest : rests) tally_.add(heap_move(heap_, std::move(rest)));
  }

  /// Moves with three or more parts are too many to count. The proof of the period shows that those of
  /// a small heap, with the excess given to one part and to a pair of others, reach every lower value.
  void stretch_moves(const ProvedPeriod& period) {
    tally_.give_up_counting();
    const Integer strides = (heap_ - period.base) / period.stride;
    const Integer rise = Integer(period.stride / period.length) * period.saltus;
    std::vector<Heaps> found;
    for (const Heaps& parts : sequence_.rule().moves(heap_ - strides * period.stride)) {
      if (found.size() >= tally_.room()) break;
      const Integer shortfall = target_ - value_of(parts);
      if (shortfall < 0 || (rise == 0 ? shortfall : shortfall % rise) != 0) continue;
      const Integer to_one = rise == 0 ? strides : shortfall / rise;
      if (to_one > strides) continue;
      std::optional<Heaps> stretched =
          stretch(parts, to_one * period.stride, (strides - to_one) * (period.stride / 2));
      if (stretched && std::ranges::find(found, *stretched) == found.end())
        found.push_back(std::move(*stretched));
    }
    std::ranges::sort(found, [](const Heaps& a, const Heaps& b) {
      const auto order = [](const Heaps& parts) {
        return std::tuple(-std::accumulate(parts.begin(), parts.end(), Integer()), parts.size(), parts);
      };
      return order(a) < order(b);
    });
    for (const Heaps& parts : found) tally_.list(heap_move(heap_, parts));
  }

  std::optional<Heaps> stretch(const Heaps& parts, const Integer& to_one, const Integer& to_each_of_two) {
    const std::size_t count = parts.size();
    for (std::size_t choice = count * count * count; choice-- > 0;) {
      Heaps stretched = parts;
      stretched[choice % count] += to_one;
      stretched[choice / count % count] += to_each_of_two;
      stretched[choice / count / count] += to_each_of_two;
      std::ranges::sort(stretched);
      if (value_of(stretched) == target_) return stretched;
    }
    return std::nullopt;
  }

  HeapSequence& sequence_;
  const Integer& heap_;
  const Integer& target_;
  MoveTally& tally_;
  Budget& budget_;
};

}  // namespace

void find_heap_moves(HeapSequence& sequence, const Integer& heap, const Integer& target, MoveTally& tally,
                     Budget& budget) {
  MoveFinder(sequence, heap, target, tally, budget).find();
}

}  // namespace nimber

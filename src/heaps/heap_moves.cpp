#include "heaps/heap_moves.hpp"

#include <numeric>
#include <tuple>

namespace nimber {
namespace {

class MoveFinder {
 public:
  MoveFinder(HeapSequence& sequence, const Integer& target, MoveTally& tally, Budget& budget)
      : g_(sequence), target_(target), tally_(tally), budget_(budget) {}

  void find(const Integer& heap) {
    g_.reach(heap);
    const HeapRule& rule = g_.rule();
    const std::optional<ProvedPeriod>& period = g_.period();
    if (rule.most_parts() > 2) {
      const bool is_large =
          period && heap >= period->base + period->stride && heap > (rule.most_parts() == 3 ? 4000 : 500);
      return is_large ? stretch_moves(heap, *period) : try_every_move(heap);
    }
    for (const Take& take : rule.takes_up_to(heap)) {
      if (period && period->saltus != 0 && take.most - take.least > g_.table().size()) {
        find_in_endless_range(heap, take, *period);
        continue;
      }
      for (Integer rest = heap - take.least; rest >= heap - take.most; --rest) {
        budget_.spend(1 + boxed_bytes(rest) / 8);
        if (take.digit.leaves(rest == 0 ? 0 : 1) && g_.value(rest) == target_) tally_.add(Move::to(rest));
        if (take.digit.leaves(2)) find_pairs(rest, take.digit.unequal);
      }
    }
  }

 private:
  Integer value_of(const Move& move) {
    budget_.spend(move.after.size());
    Integer value;
    for (const Integer& part : move.after) value ^= g_.value(part);
    return value;
  }

  void try_every_move(const Integer& heap) {
    for (Move& move : g_.rule().moves(heap)) {
      if (value_of(move) == target_) tally_.add(std::move(move));
    }
  }

  /// Once both parts are past the preperiod, the hits among the smaller parts repeat with the period.
  void find_pairs(const Integer& total, bool unequal) {
    const std::optional<ProvedPeriod>& period = g_.period();
    const Integer last = (total - (unequal ? 1 : 0)) / 2;
    if (last < 1) return;
    const std::size_t repeats_from = period ? period->preperiod + 1 : saturated_size(last) + 1;
    const std::size_t length = period ? period->length : 0;
    const std::size_t scanned = std::min(saturated_size(last), repeats_from + length - 1);
    // A total that is smaller by whole periods has the same hits, and is a word.
    const std::size_t floor = 2 * (repeats_from + length);
    const std::size_t like_total =
        saturated_size(period && total > floor ? floor + (total - floor) % length : total);

    std::pmr::vector<std::size_t> repeating(&budget_);
    for (std::size_t a = 1; a <= scanned; ++a) {
      budget_.spend();
      if ((g_.value(a) ^ g_.value(like_total - a)) != target_) continue;
      tally_.count(1);
      if (tally_.wants_more()) tally_.list(Move::to(a, total - a));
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
        tally_.list(Move::to(shift + first, total - shift - first));
      }
    }
  }

  /// With a saltus, each place in the period has the target value once at most.
  void find_in_endless_range(const Integer& heap, const Take& take, const Period& period) {
    Numbers rests;
    for (std::size_t place = take.digit.leaves(0) ? 0 : 1; place < period.preperiod + 1 + period.length;
         ++place) {
      budget_.spend(1 + boxed_bytes(target_));
      const Integer rise = target_ - g_.value(place);
      if (place <= period.preperiod ? rise != 0 : rise < 0 || rise % period.saltus != 0) continue;
      const Integer rest = place + rise / period.saltus * period.length;
      if (rest >= heap - take.most && rest <= heap - take.least) rests.push_back(rest);
    }
    std::ranges::sort(rests, std::greater{});
    for (Integer& rest : rests) tally_.add(Move::to(std::move(rest)));
  }

  /// Moves with three or more parts are too many to count. The proof of the period shows that those of
  /// a small heap, with the excess given to one part and to a pair of others, reach every lower value.
  void stretch_moves(const Integer& heap, const ProvedPeriod& period) {
    tally_.give_up_counting();
    const Integer strides = (heap - period.base) / period.stride;
    const Integer rise = Integer(period.stride / period.length) * period.saltus;
    std::vector<Move> found;
    for (const Move& move : g_.rule().moves(heap - strides * period.stride)) {
      if (found.size() >= tally_.room()) break;
      const Integer shortfall = target_ - value_of(move);
      if (shortfall < 0 || (rise == 0 ? shortfall : shortfall % rise) != 0) continue;
      const Integer to_one = rise == 0 ? strides : shortfall / rise;
      if (to_one > strides) continue;
      std::optional<Move> stretched =
          stretch(move, to_one * period.stride, (strides - to_one) * (period.stride / 2));
      if (stretched && std::ranges::find(found, *stretched) == found.end())
        found.push_back(std::move(*stretched));
    }
    std::ranges::sort(found, [](const Move& a, const Move& b) {
      const auto order = [](const Move& move) {
        return std::tuple(-std::accumulate(move.after.begin(), move.after.end(), Integer()),
                          move.after.size(), move.after);
      };
      return order(a) < order(b);
    });
    for (Move& move : found) tally_.list(std::move(move));
  }

  std::optional<Move> stretch(const Move& move, const Integer& to_one, const Integer& to_each_of_two) {
    const std::size_t count = move.after.size();
    for (std::size_t choice = count * count * count; choice-- > 0;) {
      Move stretched = move;
      stretched.after[choice % count] += to_one;
      stretched.after[choice / count % count] += to_each_of_two;
      stretched.after[choice / count / count] += to_each_of_two;
      std::ranges::sort(stretched.after);
      if (value_of(stretched) == target_) return stretched;
    }
    return std::nullopt;
  }

  HeapSequence& g_;
  const Integer& target_;
  MoveTally& tally_;
  Budget& budget_;
};

}  // namespace

void find_heap_moves(HeapSequence& sequence, const Integer& heap, const Integer& target, MoveTally& tally,
                     Budget& budget) {
  MoveFinder(sequence, target, tally, budget).find(heap);
}

}  // namespace nimber

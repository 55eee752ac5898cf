#include "games/heaps/heap_quotient.hpp"

#include "model/tuples.hpp"

namespace nimber {

bool HeapQuotient::may_have_period() const {
  return rule_.longest_take() && rule_.most_parts() <= 2 && !rule_.has_unequal_parts();
}

void HeapQuotient::reach(const Integer& heap) {
  while (!period_ && heap >= quotient().games()) {
    add_heap();
    if (quotient_->games() >= next_look_ && may_have_period()) seek_period();
  }
}

void HeapQuotient::add_heap() {
  std::pmr::vector<GameSum> options(&budget_);
  budget_.report(translatable("heaps"), quotient_->games());
  for (const Heaps& parts : rule_.moves(quotient_->games())) {
    budget_.spend(2);
    GameSum& option = options.emplace_back();
    for (const Integer& part : parts) option.push_back(static_cast<GameId>(word(part)));
  }
  quotient_->add(options);
}

void HeapQuotient::seek_period() {
  const auto& images = quotient_->monoid().images;
  const Period found =
      shortest_period(std::pmr::vector<std::int64_t>(images.begin(), images.end(), &budget_), false, budget_);
  const Integer needed =
      2 * (std::max<std::size_t>(found.preperiod, 1) + found.length) + *rule_.longest_take();
  if (needed < images.size())
    period_ = {found, translatable("the periodicity theorem for misere quotients"), images.size() - 1};
  next_look_ = images.size() + images.size() / 8;
}

GameId HeapQuotient::representative(const Integer& heap) const {
  const bool is_small = heap < quotient_->games();
  const std::size_t first = is_small ? 0 : std::max<std::size_t>(period_->preperiod, 1);
  return static_cast<GameId>(word(is_small ? heap : first + (heap - first) % period_->length));
}

void HeapQuotient::add_moves(const Integer& heap, absl::FunctionRef<bool(const GameSum&)> wins,
                             MoveTally& tally) const {
  if (heap < quotient_->games()) {
    for (const Heaps& parts : rule_.moves(heap)) {
      budget_.spend(2);
      GameSum sum;
      for (const Integer& part : parts) sum.push_back(representative(part));
      if (wins(sum)) tally.add([&] { return heap_move(heap, parts); });
    }
    return;
  }
  for (const Take& take : rule_.takes_up_to(heap)) {
    for (Integer rest = heap - take.least; rest >= heap - take.most; --rest) {
      budget_.spend(2 + boxed_bytes(rest));
      if (take.digit.leaves(1) && wins({representative(rest)}))
        tally.add([&] { return heap_move(heap, rest); });
      if (take.digit.leaves(2)) add_splits(heap, rest, wins, tally);
    }
  }
}

/// The larger part is past the preperiod. So once the smaller part is too, winning splits recur each period.
void HeapQuotient::add_splits(const Integer& heap, const Integer& rest,
                              absl::FunctionRef<bool(const GameSum&)> wins, MoveTally& tally) const {
  const std::size_t first = std::max<std::size_t>(period_->preperiod, 1);
  const Integer half = rest / 2;
  const auto list = [&](const Integer& part) { tally.list(heap_move(heap, std::array{part, rest - part})); };
  std::vector<std::size_t> repeating;
  for (std::size_t part = 1; part < first + period_->length && part <= half; ++part) {
    budget_.spend(2 + boxed_bytes(rest));
    if (!wins({representative(part), representative(rest - part)})) continue;
    tally.count(part < first ? 1 : (half - part) / period_->length + 1);
    if (part >= first) repeating.push_back(part);
    if (tally.wants_more()) list(part);
  }
  for (Integer shift = period_->length; !repeating.empty(); shift += period_->length) {
    for (const std::size_t part : repeating) {
      if (!tally.wants_more() || shift + part > half) return;
      list(shift + part);
    }
  }
}

}  // namespace nimber

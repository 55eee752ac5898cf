#include "games/heap_game.hpp"

#include <numeric>

#include "heaps/heap_moves.hpp"

namespace nimber {
namespace {

class TabulatedGame final : public HeapRuleGame {
 public:
  TabulatedGame(std::string name, const HeapRule& rule, Budget& budget)
      : HeapRuleGame(std::move(name), rule, budget), sequence_(rule, budget) {}

  Integer value(NumberSpan heap) override { return sequence_.value(heap[0]); }

  void find_moves(NumberSpan heap, const Integer& target, MoveTally& tally) override {
    find_heap_moves(sequence_, heap[0], target, tally, budget());
  }

  void explain_values(NumberSpan heaps, Explanation& out) override {
    const auto& period = sequence_.period();
    if (!period) return Game::explain_values(heaps, out);
    out.line("From heap {} on, the values repeat with period {}{}.", period->preperiod, period->length,
             period->saltus == 0 ? "" : fmt::format(", and rise by {} each time", period->saltus));
    out.line("That is proved by {}, from the values up to heap {}.", period->theorem, period->checked_to);
    out.rows(heaps.size(), [&](std::size_t i) {
      const Integer periods = std::max<Integer>(heaps[i] - period->preperiod, 0) / period->length;
      const Integer like = heaps[i] - periods * period->length;
      if (periods == 0) return out.line("  heap {} has value {}", heaps[i], sequence_.value(heaps[i]));
      out.line("  heap {} is {} above heap {} of value {}, so its value is {}", heaps[i],
               counted(periods, "period"), like, sequence_.value(like), sequence_.value(heaps[i]));
    });
  }

  void prepare_values(const Integer& last) override { sequence_.require_room_for(last); }

  void fill_values(NumberSpan first, std::span<std::int64_t> values) override {
    sequence_.fill(saturated_size(first[0]), values);
  }

  HeapSequence* sequence() override { return &sequence_; }

 private:
  HeapSequence sequence_;
};

}  // namespace

std::string HeapRuleGame::name(Detail detail) const {
  constexpr std::size_t kLongest = 200;
  return detail == Detail::full || name_.size() <= kLongest ? name_ : name_.substr(0, kLongest / 2) + "...";
}

bool HeapRuleGame::allows(NumberSpan heap, const Move& move) const {
  const NumberSpan parts = move.after;
  const Integer amount = heap[0] - std::accumulate(parts.begin(), parts.end(), Integer());
  const bool takes_all = parts.size() == 1 && parts[0] == 0;
  if (parts.empty() || parts.size() > Digit::kMostParts || (!takes_all && std::ranges::min(parts) == 0))
    return false;
  for (const Take& take : rule_.takes_up_to(amount)) {
    budget().spend();
    if (take.most != amount) continue;
    const bool is_equal_pair = parts.size() == 2 && parts[0] == parts[1];
    return take.digit.leaves(takes_all ? 0 : parts.size()) && !(take.digit.unequal && is_equal_pair);
  }
  return false;
}

void HeapRuleGame::explain_each_value(NumberSpan heaps, Explanation& out) {
  out.rows(heaps.size(),
           [&](std::size_t i) { out.line("  heap {} has value {}", heaps[i], value(component(heaps, i))); });
}

GamePointer make_heap_game(std::string name, HeapRule rule, Budget& budget) {
  if (rule.listed.size() == 1 && rule.tail.empty() && rule.listed[0].digit == Digit()) {
    return make_bash_range(std::move(name), rule.listed[0].least, rule.listed[0].most, budget);
  }
  if (!rule.tail.empty() && rule.identity() == parse_code("4.[3]").identity())
    return make_lasker(std::move(name), budget);
  return std::make_shared<TabulatedGame>(std::move(name), rule, budget);
}

}  // namespace nimber

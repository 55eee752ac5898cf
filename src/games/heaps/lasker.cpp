#include "games/heaps/lasker.hpp"

#include "games/heaps/heap_game.hpp"

namespace nimber {
namespace {

class LaskerValues final : public ValueTheory {
 public:
  using ValueTheory::ValueTheory;

  Integer value(StateView heap) override { return lasker_value(heap[0]); }

  void find_moves(StateView heap, const Integer& target, MoveTally& tally) override {
    find_splits(heap[0], target, tally);
    if (lasker_value(target) < heap[0]) tally.add(heap_move(heap[0], lasker_value(target)));
  }

  void explain(const StateList& heaps, const Notation& /*notation*/, Explanation& out) override {
    out.say(
        "In Lasker's Nim, heap 4k+3 has value 4k+4, heap 4k+4 has value 4k+3, and any other its own size:");
    explain_each_heap(heaps, *this, out);
  }

 private:
  /// The last two bits of the parts' values x and y fix x + y. Then x + y = (x ^ y) + 2 (x & y) fixes
  /// the bits that both have, and every higher bit of the target can go to either.
  void find_splits(const Integer& heap, const Integer& target, MoveTally& tally) {
    const Integer free_bits = target & ~3;
    Integer ordered_splits;
    Numbers smaller_parts;
    for (int low_x = 0; low_x < 4; ++low_x) {
      const Integer low_y = (target & 3) ^ low_x;
      const auto excess = [](const Integer& low) { return lasker_value(low + 4) - (low + 4); };
      const Integer twice_shared = heap - excess(low_x) - excess(low_y) - target;
      const Integer shared = twice_shared / 2;
      if (twice_shared < 0 || is_odd(twice_shared) || (shared & target) != 0 ||
          (shared & 3) != (low_y & low_x))
        continue;

      // A value of 0 is an empty heap, which is no part.
      const Integer least_x = (shared & ~3) + low_x;
      const Integer least_y = (shared & ~3) + low_y;
      const int empty_parts = (least_x == 0 ? 1 : 0) + (least_y == 0 ? 1 : 0);
      ordered_splits += std::max<Integer>(power(2, count_bits(free_bits)) - empty_parts, 0);
      tally.expect(ordered_splits / 2);
      Integer given_to_x;
      for (std::size_t listed = 0; listed < tally.room(); given_to_x = (given_to_x - free_bits) & free_bits) {
        budget_.spend(1 + boxed_bytes(heap) / 8);
        budget_.require_room(smaller_parts.size() + 1, 3 * sizeof(Integer));
        const Integer part = lasker_value(least_x + given_to_x);
        if (2 * part > heap) break;
        if (part > 0) {
          smaller_parts.push_back(part);
          ++listed;
        }
        if (given_to_x == free_bits) break;
      }
    }
    tally.count((ordered_splits + 1) / 2);
    std::ranges::sort(smaller_parts);
    for (const Integer& part : smaller_parts) tally.list(heap_move(heap, Heaps{part, heap - part}));
  }
};

}  // namespace

Game make_lasker(Budget& budget) {
  const RulesPointer rules = make_heap_rules(parse_code("4.[3]"));
  return {.rules = rules,
          .notation = std::make_shared<TupleNotation>("lasker"),
          .values = std::make_shared<LaskerValues>(rules, budget),
          .period = [] { return ProvedPeriod{{1, 4, 4}, translatable("the formula for Lasker's Nim")}; }};
}

}  // namespace nimber

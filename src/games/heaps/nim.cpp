#include "games/heaps/nim.hpp"

#include "games/game.hpp"
#include "model/tuples.hpp"

namespace nimber {
namespace {

class NimRules final : public TupleRules {
 public:
  NimRules() : TupleRules({.is_like_nim = true, .is_subtraction = true}) {}

  [[nodiscard]] Generator<Move> moves(StateView heap, Side /*side*/) const override {
    for (Integer rest = heap[0] - 1; rest >= 0; --rest) co_yield heap_move(heap[0], rest);
  }

  [[nodiscard]] std::optional<Move> move_to(StateView heap, Side /*side*/, const States& after,
                                            Budget& /*budget*/) const override {
    if (after.size() != 1 || after[0][0] >= heap[0]) return std::nullopt;
    return heap_move(heap[0], after[0][0]);
  }
};

void lower_heap(const Integer& heap, const Integer& size, MoveTally& tally) {
  if (size < heap) tally.add([&] { return heap_move(heap, size); });
}

class NimValues final : public ValueTheory {
 public:
  using ValueTheory::ValueTheory;

  Integer value(StateView heap) override { return heap[0]; }

  void find_moves(StateView heap, const Integer& target, MoveTally& tally) override {
    lower_heap(heap[0], target, tally);
  }

  void explain(const StateList& /*heaps*/, const Notation& /*notation*/, Explanation& out) override {
    out.say("In Nim, the value of a heap is its size.");
  }
};

class MisereNim final : public WinnerTheory {
 public:
  using WinnerTheory::WinnerTheory;

  [[nodiscard]] bool covers(const StateList& /*states*/, bool misere) const override { return misere; }

  Winner winner(const StateList& states, bool /*misere*/) override {
    return first_if(misere_nim_mover_wins(states.numbers()));
  }

  void add_moves(const StateList& states, bool /*misere*/, MoveTally& tally) override {
    const NumberSpan heaps = states.numbers();
    const Integer total = xor_of(heaps);
    const auto large = count_large(heaps);
    for (std::size_t i = 0; i < heaps.size(); ++i) {
      const bool others_are_small = large == (heaps[i] > 1 ? 1 : 0);
      budget_.spend();
      tally.set_place({0, i});
      lower_heap(heaps[i], total ^ heaps[i] ^ (others_are_small ? 1 : 0), tally);
    }
  }

  void explain(const StateList& states, bool /*misere*/, Explanation& out) override {
    const NumberSpan heaps = states.numbers();
    if (count_large(heaps) == 0) {
      out.say(
          "No heap is larger than 1, so each move removes a heap. The mover wins if their number is even.");
      return out.say("Here it is {}.", std::ranges::count(heaps, 1));
    }
    out.say("While some heap is larger than 1, the mover loses exactly when the xor of the heaps is 0:");
    out.binary_columns(heaps, 2);
    out.say(
        "The winner plays as in normal Nim, until a move would leave only heaps of 1: then leave an odd "
        "number.");
  }

 private:
  static std::ptrdiff_t count_large(NumberSpan heaps) {
    return std::ranges::count_if(heaps, [](const Integer& heap) { return heap > 1; });
  }
};

}  // namespace

extern Game make_nim(const GameArguments& arguments) {
  const auto rules = std::make_shared<NimRules>();
  return {.rules = rules,
          .notation = std::make_shared<TupleNotation>("nim"),
          .values = std::make_shared<NimValues>(rules, arguments.budget),
          .winners = std::make_shared<MisereNim>(arguments.budget),
          .period = [] { return ProvedPeriod{{0, 1, 1}, translatable("Bouton's theorem")}; },
          .definition = {{"position n\nmove rest for rest in 0..n-1"}}};
}

}  // namespace nimber

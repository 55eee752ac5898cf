// One heap, from which Left and Right each take the amounts of a set of their own.
#include "games/heaps/heap_game.hpp"
#include "games/heaps/steady_heap.hpp"
#include "games/partizan/partizan_games.hpp"
#include "model/tuples.hpp"

namespace nimber {
namespace {

class TwoSetRules final : public TupleRules {
 public:
  explicit TwoSetRules(const BySide<HeapRule>& takes)
      : TupleRules({.is_partizan = true}),
        rules_{make_heap_rules(takes.left), make_heap_rules(takes.right)} {}

  [[nodiscard]] Generator<Move> moves(StateView heap, Side side) const override {
    return rules_[side]->moves(heap, side);
  }
  [[nodiscard]] std::optional<Move> move_to(StateView heap, Side side, const States& after,
                                            Budget& budget) const override {
    return rules_[side]->move_to(heap, side, after, budget);
  }

 private:
  BySide<RulesPointer> rules_;
};

}  // namespace

Game make_partizan_subtraction(std::string name, const BySide<HeapRule>& takes, Budget& budget) {
  Game game{std::make_shared<TwoSetRules>(takes), std::make_shared<TupleNotation>(std::move(name))};
  const auto has_window = [&](Side side) {
    return takes[side].longest_take().value_or(SIZE_MAX) <= Steadiness::kLongestTake;
  };
  if (std::ranges::all_of(kSides, has_window)) {
    game.steady = std::make_shared<SteadyHeap>(game.rules, Steadiness(), budget);
    game.forms = std::bind_front(make_window_forms, game.steady);
  }
  return game;
}

}  // namespace nimber

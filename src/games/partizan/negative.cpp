#include "games/partizan/partizan_games.hpp"

namespace nimber {
namespace {

class SwappedRules final : public Ruleset {
 public:
  explicit SwappedRules(RulesPointer rules) : Ruleset(rules->traits), rules_(std::move(rules)) {}

  [[nodiscard]] Generator<Move> moves(StateView state, Side side) const override {
    return rules_->moves(state, opponent_of(side));
  }
  void simplify(States& states) const override { rules_->simplify(states); }
  [[nodiscard]] std::optional<Move> move_called(StateView state, Side side, const Label& label,
                                                Budget& budget) const override {
    return rules_->move_called(state, opponent_of(side), label, budget);
  }

 private:
  RulesPointer rules_;
};

}  // namespace

GamePointer negative_of(const GamePointer& game) {
  if (game->traits().quantity != Quantity::value)
    throw InputError(tr("{} cannot be subtracted, since {}", game->name(Detail::brief),
                        translated(game->traits().why_no_value)));
  Game negative = *game;
  if (game->traits().is_partizan) negative.rules = std::make_shared<SwappedRules>(game->rules);
  negative.positive = game;
  negative.steady = nullptr;
  negative.lacks_window = true;
  return std::make_shared<const Game>(std::move(negative));
}

}  // namespace nimber

#include "games/heaps/staircase.hpp"

#include "games/game.hpp"

namespace nimber {
namespace {

constexpr Wording kStepDown{translatable("move {} from step {} to step {}")};
constexpr Wording kStepOff{translatable("move {} from step 1 off the board")};

Move moving(StateView steps, std::size_t from, const Integer& amount) {
  State after = copy_of(steps);
  after[from] -= amount;
  if (from > 0) after[from - 1] += amount;
  return {from == 0 ? Label(kStepOff, amount) : Label(kStepDown, amount, from + 1, from), std::move(after)};
}

class StaircaseRules final : public Ruleset {
 public:
  [[nodiscard]] Generator<Move> moves(StateView steps, Side /*side*/) const override {
    for (std::size_t from = 0; from < steps.size(); ++from) {
      for (Integer amount = 1; amount <= steps[from]; ++amount) co_yield moving(steps, from, amount);
    }
  }

  [[nodiscard]] std::optional<Move> move_called(StateView steps, Side /*side*/, const Label& label,
                                                Budget& /*budget*/) const override {
    const Integer& amount = label.numbers[0];
    const std::size_t from = label.wording == &kStepOff ? 0 : saturated_size(label.numbers[2]);
    if (from >= steps.size() || amount < 1 || amount > steps[from]) return std::nullopt;
    Move move = moving(steps, from, amount);
    return move.label == label ? std::optional(std::move(move)) : std::nullopt;
  }
};

class StaircaseNotation final : public Notation {
 public:
  StaircaseNotation() : Notation({&kStepOff, &kStepDown}) {}

  [[nodiscard]] std::string name(Detail /*detail*/) const override { return "staircase"; }

  [[nodiscard]] Board board(const StateList& states) const override {
    return {Board::Shape::heaps, states[0], {}, true};
  }
};

class StaircaseValues final : public ValueTheory {
 public:
  using ValueTheory::ValueTheory;

  Integer value(StateView steps) override { return staircase_value(steps); }

  void find_moves(StateView steps, const Integer& target, MoveTally& tally) override {
    const Integer change = value(steps) ^ target;
    for (std::size_t from = 0; from < steps.size(); ++from) {
      // An odd step sheds what it has too much; an even step tops up the one below.
      const Integer amount =
          from % 2 == 0 ? steps[from] - (steps[from] ^ change) : (steps[from - 1] ^ change) - steps[from - 1];
      if (amount >= 1 && amount <= steps[from]) tally.add([&] { return moving(steps, from, amount); });
    }
  }

  void explain(const StateList& states, const Notation& /*notation*/, Explanation& out) override {
    const StateView steps = states[0];
    Numbers odd_steps;
    for (std::size_t i = 0; i < steps.size(); i += 2) odd_steps.push_back(steps[i]);
    out.say(
        "What one player moves from an even step, the other can move on at once. So only steps 1, 3, 5, ...\n"
        "count, and they play as Nim heaps. Their xor is the value:");
    out.binary_columns(odd_steps, 2);
  }
};

}  // namespace

extern Game make_staircase(const GameArguments& arguments) {
  const auto rules = std::make_shared<StaircaseRules>();
  return {.rules = rules,
          .notation = std::make_shared<StaircaseNotation>(),
          .values = std::make_shared<StaircaseValues>(rules, arguments.budget)};
}

}  // namespace nimber

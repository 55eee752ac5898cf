#include "games/staircase.hpp"

#include "games/games.hpp"

namespace nimber {
namespace {

Move moving(NumberSpan steps, std::size_t from, const Integer& amount) {
  Move move(steps);
  move.after[from] -= amount;
  if (from > 0) move.after[from - 1] += amount;
  return move;
}

/// The step that lost tokens, or the number of steps if none did.
std::size_t source_step(NumberSpan before, NumberSpan after) {
  return static_cast<std::size_t>(std::ranges::mismatch(before, after, std::less_equal{}).in1 -
                                  before.begin());
}

class Staircase final : public Game {
 public:
  using Game::Game;

  [[nodiscard]] std::string name(Detail /*detail*/) const override { return "staircase"; }
  [[nodiscard]] std::size_t arity() const override { return kWholeList; }

  [[nodiscard]] Generator<Move> moves(NumberSpan steps) const override {
    for (std::size_t from = 0; from < steps.size(); ++from) {
      for (Integer amount = 1; amount <= steps[from]; ++amount) co_yield moving(steps, from, amount);
    }
  }

  [[nodiscard]] bool allows(NumberSpan steps, const Move& move) const override {
    const std::size_t from = source_step(steps, move.after);
    return move.after.size() == steps.size() && from < steps.size() &&
           move == moving(steps, from, steps[from] - move.after[from]);
  }

  [[nodiscard]] Board board(NumberSpan steps) const override {
    return {Board::Shape::heaps, steps, {}, "step"};
  }

  [[nodiscard]] std::string describe(NumberSpan steps, const Move& move, std::size_t /*index*/,
                                     Detail detail) const override {
    const std::size_t from = source_step(steps, move.after);
    return fmt::format("move {} from step {} {}", show(steps[from] - move.after[from], detail), from + 1,
                       from == 0 ? "off the board" : fmt::format("to step {}", from));
  }

  Integer value(NumberSpan steps) override { return staircase_value(steps); }

  void find_moves(NumberSpan steps, const Integer& target, MoveTally& tally) override {
    const Integer change = value(steps) ^ target;
    for (std::size_t from = 0; from < steps.size(); ++from) {
      // An odd step sheds what it has too much; an even step tops up the one below.
      const Integer amount =
          from % 2 == 0 ? steps[from] - (steps[from] ^ change) : (steps[from - 1] ^ change) - steps[from - 1];
      if (amount < 1 || amount > steps[from]) continue;
      tally.count(1);
      if (tally.wants_more()) tally.list(moving(steps, from, amount));
    }
  }

  void explain_values(NumberSpan steps, Explanation& out) override {
    Numbers odd_steps;
    for (std::size_t i = 0; i < steps.size(); i += 2) odd_steps.push_back(steps[i]);
    out.line(
        "What one player moves from an even step, the other can move on at once. So only steps 1, 3, 5, ...");
    out.line("count, and they play as Nim heaps. Their xor is the value:");
    out.binary_columns(odd_steps, 2);
  }
};

}  // namespace

GamePointer make_staircase(const GameArguments& arguments) {
  return std::make_shared<Staircase>(arguments.budget);
}

}  // namespace nimber

#include "games/purchase.hpp"

#include <deque>

#include "games/games.hpp"

namespace nimber {
namespace {

/// A component is the mover's coins, the other player's coins, and how many items are sold.
class Purchase final : public Game {
 public:
  Purchase(Numbers prices, Budget& budget) : Game(budget), prices_(std::move(prices)) {}

  [[nodiscard]] std::string name(Detail detail) const override {
    return "purchase:" + join(prices_, ",", detail);
  }

  [[nodiscard]] Numbers read(Numbers typed, bool /*given*/) const override {
    expect_count(typed, 2, "two purses after its prices");
    typed.emplace_back(0);
    return typed;
  }

  [[nodiscard]] std::string write(const Splice& state, Detail detail) const override {
    return fmt::format("purchase:{} {} {}", join(unsold(state[2]), ",", detail), show(state[0], detail),
                       show(state[1], detail));
  }

  [[nodiscard]] std::size_t arity() const override { return 3; }
  [[nodiscard]] std::size_t axes() const override { return 2; }

  [[nodiscard]] Generator<Move> moves(NumberSpan state) const override {
    Integer coins = state[0];
    Integer sold = state[2];
    for (const Integer& price : unsold(state[2])) {
      if (price > coins) break;
      coins -= price;
      co_yield Move::to(state[1], coins, ++sold);
    }
  }

  [[nodiscard]] Board board(NumberSpan state) const override {
    return {Board::Shape::shelf, state.first(2), unsold(state[2])};
  }

  [[nodiscard]] std::string describe(NumberSpan state, const Move& move, std::size_t /*index*/,
                                     Detail detail) const override {
    return fmt::format("buy {} for {}", counted(move.after[2] - state[2], "item"),
                       show(state[0] - move.after[1], detail));
  }

  [[nodiscard]] Result result() const override { return Result::winners; }
  [[nodiscard]] std::string_view why_no_value() const override { return "its purses belong to the players"; }

  std::optional<Verdict> decide_alone(NumberSpan state, const Question& question) override {
    if (question.misere) return std::nullopt;
    const std::vector<bool> wins = winning_purchases(unsold(state[2]), state[0], state[1]);
    const auto count = std::count(wins.begin(), wins.end(), true);
    budget().spend(wins.size());
    Verdict verdict(question, budget());
    verdict.winner = first_if(count > 0);
    verdict.winning.count(count);
    Integer coins = state[0];
    for (std::size_t items = 1; items < wins.size() && verdict.winning.wants_more(); ++items) {
      coins -= unsold(state[2])[items - 1];
      if (wins[items]) verdict.winning.list(Move::to(state[1], coins, state[2] + items));
    }
    return verdict;
  }

  void explain_alone(NumberSpan state, bool /*misere*/, Explanation& out) override {
    const NumberSpan prices = unsold(state[2]);
    PurchaseWalk walk(prices, state[0] + state[1]);
    const std::size_t reach = walk.item();
    if (reach == 0) return out.line("The mover cannot buy anything.");
    out.line("Both purses together hold {}, which pays for {}.", state[0] + state[1], counted(reach, "item"));
    out.line("Let f be the least money with which the mover wins at an item, and R what both hold there.");
    out.line("The mover buys the item and goes on (price + next f), or leaves the other player one coin");
    out.line("short of the next f (R - next f + 1). The cheaper choice gives f:");
    std::deque<std::string> rows;
    while (walk.item() > 0) {
      const Integer next = walk.needed();
      walk.step_back();
      if (walk.item() >= Explanation::kMostRows) continue;
      const Integer& price = prices[walk.item()];
      const std::string choice = walk.item() + 1 == reach ? "the last in reach"
                                 : walk.needed() == price + next
                                     ? fmt::format("buy on: {} + {}", price, next)
                                     : fmt::format("stop: {} - {} + 1", walk.left(), next);
      rows.push_front(fmt::format("{:>6} {:>7} {:>7} {:>7}  {}", walk.item() + 1, price, walk.left(),
                                  walk.needed(), choice));
    }
    out.line("{:>6} {:>7} {:>7} {:>7}  {}", "item", "price", "R", "f", "choice");
    out.rows(reach, [&](std::size_t i) { out.line("{}", rows[i]); });
    out.line("The mover has {} and needs {}.", state[0], walk.needed());
  }

 private:
  [[nodiscard]] NumberSpan unsold(const Integer& sold) const {
    return NumberSpan(prices_).subspan(saturated_size(sold));
  }

  Numbers prices_;
};

}  // namespace

GamePointer make_purchase(const GameArguments& arguments) {
  return std::make_shared<Purchase>(arguments.lists.numbers(arguments.parameter.value_or("")),
                                    arguments.budget);
}

}  // namespace nimber

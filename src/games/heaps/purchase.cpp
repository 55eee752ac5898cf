#include "games/heaps/purchase.hpp"

#include <deque>

#include "games/game.hpp"

namespace nimber {
namespace {

constexpr Wording kBuyOne{translatable("buy 1 item for {}")};
constexpr Wording kBuySeveral{translatable("buy {} items for {}")};

/// A state is the mover's coins, the other player's coins, and how many items are sold.
struct Shelf {
  [[nodiscard]] NumberSpan unsold(StateView state) const {
    return NumberSpan(*prices).subspan(saturated_size(state[2]));
  }

  std::shared_ptr<const Numbers> prices;
};

Move buying(StateView state, std::size_t items, const Integer& cost) {
  return {items == 1 ? Label(kBuyOne, cost) : Label(kBuySeveral, items, cost),
          state_of(state[1], state[0] - cost, state[2] + items)};
}

class PurchaseRules final : public Ruleset {
 public:
  explicit PurchaseRules(Shelf shelf)
      : Ruleset({Quantity::winner, translatable("its purses belong to the players")}),
        shelf_(std::move(shelf)) {}

  [[nodiscard]] Generator<Move> moves(StateView state, Side /*side*/) const override {
    Integer cost;
    std::size_t items = 0;
    for (const Integer& price : shelf_.unsold(state)) {
      if ((cost += price) > state[0]) break;
      co_yield buying(state, ++items, cost);
    }
  }

 private:
  Shelf shelf_;
};

void swap_purses(State& state) { std::swap(state[0], state[1]); }

/// The partizan form, whose states begin with Left's coins and not the mover's.
class SidedPurchaseRules final : public Ruleset {
 public:
  explicit SidedPurchaseRules(Shelf shelf) : Ruleset({.is_partizan = true}), for_mover_(std::move(shelf)) {}

  [[nodiscard]] Generator<Move> moves(StateView state, Side side) const override {
    State seen = copy_of(state);
    if (side == Side::right) swap_purses(seen);
    for (Move& move : for_mover_.moves(seen, side)) {
      if (side == Side::left) swap_purses(move.after[0]);
      co_yield std::move(move);
    }
  }

 private:
  PurchaseRules for_mover_;
};

State before_any_sale(NumberSpan purses) { return state_of(purses[0], purses[1], 0); }

class PurchaseNotation final : public Notation {
 public:
  PurchaseNotation(Shelf shelf, bool has_sides)
      : Notation({&kBuyOne, &kBuySeveral}, {.coordinates = {"a", "b"}, .has_all_states = false}),
        shelf_(std::move(shelf)),
        has_sides_(has_sides) {}

  [[nodiscard]] std::string name(Detail detail) const override {
    return "purchase:" + join(*shelf_.prices, ",", detail);
  }

  [[nodiscard]] StateList read(const Operands& typed) const override {
    const Numbers purses = typed.numbers();
    expect_count(purses, 2, tr("two purses after its prices"));
    return StateList::of_one(before_any_sale(purses));
  }

  [[nodiscard]] std::string write(const StateRange& states, Detail detail) const override {
    const StateView state = states[0];
    return fmt::format("purchase:{} {} {}", join(shelf_.unsold(state), ",", detail), show(state[0], detail),
                       show(state[1], detail));
  }

  StateView state_at(NumberSpan purses, State& storage) const override {
    return storage = before_any_sale(purses);
  }

  [[nodiscard]] Board board(const StateList& states) const override {
    return {Board::Shape::shelf, states[0].first(2), shelf_.unsold(states[0])};
  }

  [[nodiscard]] bool depends_on_mover() const override { return has_sides_; }
  void turn_for_right(State& state) const override { swap_purses(state); }

 private:
  Shelf shelf_;
  bool has_sides_;
};

class PurchaseWinners final : public WinnerTheory {
 public:
  PurchaseWinners(Shelf shelf, Budget& budget) : WinnerTheory(budget), shelf_(std::move(shelf)) {}

  [[nodiscard]] bool covers(const StateList& /*states*/, bool misere) const override { return !misere; }

  Winner winner(const StateList& states, bool /*misere*/) override {
    const StateView state = states[0];
    budget_.spend(shelf_.unsold(state).size());
    return first_if(purchase_mover_wins(shelf_.unsold(state), state[0], state[1]));
  }

  void add_moves(const StateList& states, bool /*misere*/, MoveTally& tally) override {
    const StateView state = states[0];
    const NumberSpan prices = shelf_.unsold(state);
    const std::vector<bool> wins = winning_purchases(prices, state[0], state[1]);
    budget_.spend(wins.size());
    tally.count(std::count(wins.begin(), wins.end(), true));
    Integer cost;
    for (std::size_t items = 1; items < wins.size() && tally.wants_more(); ++items) {
      cost += prices[items - 1];
      if (wins[items]) tally.list(buying(state, items, cost));
    }
  }

  void explain(const StateList& states, bool /*misere*/, Explanation& out) override {
    const StateView state = states[0];
    const NumberSpan prices = shelf_.unsold(state);
    PurchaseWalk<> walk(prices, state[0] + state[1]);
    const std::size_t reach = walk.item();
    if (reach == 0) return out.say("The mover cannot buy anything.");
    const Integer money = state[0] + state[1];
    reach == 1 ? out.say("Both purses together hold {}, which pays for 1 item.", money)
               : out.say("Both purses together hold {}, which pays for {} items.", money, reach);
    out.say("Let f be the least money with which the mover wins at an item, and R what both hold there.");
    out.say(
        "The mover buys the item and goes on (price + next f), or leaves the other player one coin\n"
        "short of the next f (R - next f + 1). The cheaper choice gives f:");
    std::deque<std::string> rows;
    while (walk.item() > 0) {
      const Integer next = walk.needed();
      walk.step_back();
      if (walk.item() >= Explanation::kMostRows) continue;
      const Integer& price = prices[walk.item()];
      const std::string choice = walk.item() + 1 == reach        ? tr("the last in reach")
                                 : walk.needed() == price + next ? tr("buy on: {} + {}", price, next)
                                                                 : tr("stop: {} - {} + 1", walk.left(), next);
      rows.push_front(fmt::format("{:>6} {:>7} {:>7} {:>7}  {}", walk.item() + 1, price, walk.left(),
                                  walk.needed(), choice));
    }
    out.line("{:>6} {:>7} {:>7} {:>7}  {}", translated_in("column", "item"), translated_in("column", "price"),
             "R", "f", translated_in("column", "choice"));
    out.rows(reach, [&](std::size_t i) { out.line("{}", rows[i]); });
    out.say("The mover has {} and needs {}.", state[0], walk.needed());
  }

 private:
  Shelf shelf_;
};

/// With no other game beside it, the winner needs no canonical form.
class PurchaseForms final : public FormTheory {
 public:
  PurchaseForms(Shelf shelf, Forms& forms) : FormTheory(forms), shelf_(std::move(shelf)) {}

  std::optional<bool> wins_first(Side side, StateView state, Form beside) override {
    if (beside != Form::zero) return std::nullopt;
    forms_.budget().spend(shelf_.unsold(state).size());
    const std::size_t own = side == Side::left ? 0 : 1;
    return purchase_mover_wins(shelf_.unsold(state), state[own], state[1 - own]);
  }

 private:
  Shelf shelf_;
};

}  // namespace

extern Game make_purchase(const GameArguments& arguments) {
  const Shelf shelf{std::make_shared<Numbers>(arguments.lists.numbers(arguments.parameter.value_or("")))};
  Game game{.rules = std::make_shared<PurchaseRules>(shelf),
            .notation = std::make_shared<PurchaseNotation>(shelf, arguments.needs_sides),
            .rule_words = [](StateView /*purses*/) {
              return tr("Buy the next one or more items with your own coins.");
            }};
  if (arguments.needs_sides) {
    game.rules = std::make_shared<SidedPurchaseRules>(shelf);
    game.forms = [shelf](Forms& forms) { return std::make_unique<PurchaseForms>(shelf, forms); };
  } else {
    game.winners = std::make_shared<PurchaseWinners>(shelf, arguments.budget);
  }
  return game;
}

}  // namespace nimber

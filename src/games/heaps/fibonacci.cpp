#include "games/heaps/fibonacci.hpp"

#include <deque>

#include "games/game.hpp"
#include "planner/tuning.hpp"

namespace nimber {
namespace {

constexpr Wording kTakeAmount{translatable("take {}")};

Move taking(const Integer& heap, const Integer& take) {
  return {Label(kTakeAmount, take), state_of(heap - take, 2 * take)};
}

/// A state is the heap and the limit.
class FibonacciRules final : public Ruleset {
 public:
  [[nodiscard]] Generator<Move> moves(StateView state, Side /*side*/) const override {
    for (Integer take = 1; take <= state[0] && take <= state[1]; ++take) co_yield taking(state[0], take);
  }

  [[nodiscard]] std::optional<Move> move_called(StateView state, Side /*side*/, const Label& label,
                                                Budget& /*budget*/) const override {
    const Integer& take = label.numbers[0];
    if (take < 1 || take > state[0] || take > state[1]) return std::nullopt;
    return taking(state[0], take);
  }
};

Integer first_limit(const Integer& heap) { return std::max<Integer>(heap - 1, 0); }

class FibonacciNotation final : public Notation {
 public:
  FibonacciNotation() : Notation({&kTakeAmount}, {.coordinates = {"n"}, .has_all_states = false}) {}

  [[nodiscard]] std::string name(Detail /*detail*/) const override { return "fibonacci"; }

  [[nodiscard]] StateList read(const Operands& typed) const override {
    Numbers numbers = typed.numbers();
    if (numbers.size() == 1) numbers.push_back(first_limit(numbers[0]));
    expect_count(numbers, 2, tr("a heap, and perhaps a limit"));
    return StateList::of_one(std::move(numbers));
  }

  StateView state_at(NumberSpan heap, State& storage) const override {
    return storage = state_of(heap[0], first_limit(heap[0]));
  }

  [[nodiscard]] Board board(const StateList& states) const override {
    return {Board::Shape::heaps, states[0].first(1)};
  }
};

class FibonacciValues final : public ValueTheory, public TableTheory {
 public:
  FibonacciValues(RulesPointer rules, Budget& budget)
      : ValueTheory(std::move(rules), budget), rises_(&budget) {}

  Integer value(StateView state) override {
    if (state[0] >= rises_.size()) {
      if (!fibonacci_mover_wins(state[0], state[1], budget_)) return 0;
      at_place([&] { return tr("the value of {} needs a table", FibonacciNotation().brief(state)); },
               [&] { tabulate(saturated_size(state[0])); });
    }
    return tabulated(saturated_size(state[0]), saturated_size(state[1]));
  }

  // A take wins if the rest's smallest term is over twice the take. Such takes are tails of Zeckendorf's sum.
  void find_moves(StateView state, const Integer& target, MoveTally& tally) override {
    if (target != 0) {
      tabulate(saturated_size(state[0]));
      return ValueTheory::find_moves(state, target, tally);
    }
    std::deque<Integer> smallest_takes;
    Integer tail = state[0];
    Integer term_before = 2 * state[0] + 1;
    for (Integer& term : zeckendorf_terms(state[0], budget_)) {
      if (tail <= state[1] && 2 * tail < term_before) {
        tally.count(1);
        budget_.require_room(smallest_takes.size() + 1, sizeof tail);
        smallest_takes.push_front(tail);
        if (smallest_takes.size() > tally.room()) smallest_takes.pop_back();
      }
      tail -= term;
      term_before = std::move(term);
    }
    for (const Integer& take : smallest_takes) tally.list(taking(state[0], take));
  }

  bool fill(WordSpan first, std::span<std::int64_t> values) override {
    auto heap = static_cast<std::size_t>(first[0]);
    tabulate(heap + values.size() - 1);
    for (std::int64_t& slot : values) {
      slot = static_cast<std::int64_t>(tabulated(heap, std::max<std::size_t>(heap, 1) - 1));
      ++heap;
    }
    return true;
  }

 private:
  [[nodiscard]] std::size_t tabulated(std::size_t heap, std::size_t limit) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(rises_[heap], limit) - rises_[heap].begin());
  }

  /// A higher limit only adds moves, so a heap's value rises with it, and the table keeps just the rises.
  void tabulate(std::size_t last) {
    budget_.require_room(last, 64);
    for (std::size_t heap = rises_.size(); heap <= last; ++heap) {
      budget_.report(translatable("heaps"), heap);
      budget_.spend(heap);
      std::vector<bool> seen(heap + 2);
      std::pmr::vector<std::size_t> rises(&budget_);
      for (std::size_t take = 1; take <= heap; ++take) {
        seen[tabulated(heap - take, 2 * take)] = true;
        while (seen[rises.size()]) rises.push_back(take);
      }
      rises_.push_back(std::move(rises));
    }
  }

  /// For each heap, the least limits at which its value reaches 1, 2, 3, ...
  std::pmr::vector<std::pmr::vector<std::size_t>> rises_;
};

class FibonacciWinners final : public WinnerTheory {
 public:
  FibonacciWinners(std::shared_ptr<ValueTheory> values, Budget& budget)
      : WinnerTheory(budget), values_(std::move(values)) {}

  [[nodiscard]] bool covers(const StateList& states, bool misere) const override {
    return !misere && states.size() == 1;
  }

  Winner winner(const StateList& states, bool /*misere*/) override {
    return first_if(fibonacci_mover_wins(states[0][0], states[0][1], budget_));
  }

  void add_moves(const StateList& states, bool /*misere*/, MoveTally& tally) override {
    values_->find_moves(states[0], 0, tally);
  }

  [[nodiscard]] std::optional<Steps> steps_for_value(const StateList& states) const override {
    if (states[0][0] > tuning::kHopelessFibonacciHeap) return std::nullopt;
    return states[0][0] <= tuning::kCheapFibonacciHeap ? kNoEnd : 0;
  }

  void explain(const StateList& states, bool /*misere*/, Explanation& out) override {
    const StateView state = states[0];
    if (state[0] == 0) return out.say("The heap is empty.");
    std::deque<Integer> terms;
    bool is_cut = false;
    for (Integer& term : zeckendorf_terms(state[0], budget_)) {
      terms.push_back(std::move(term));
      is_cut = terms.size() > Explanation::kMostRows;
      if (is_cut) terms.pop_front();
    }
    out.say("Write the heap as a sum of Fibonacci numbers, no two of them neighbours:");
    out.line("  {} = {}{}", state[0], is_cut ? "... + " : "", fmt::join(terms, " + "));
    out.say(
        "The mover wins exactly when the limit allows the smallest term: the next term is more than twice\n"
        "as large, so the other player cannot do the same. Here the term is {} and the limit {}.",
        terms.back(), state[1]);
  }

 private:
  std::shared_ptr<ValueTheory> values_;
};

}  // namespace

Generator<Integer> zeckendorf_terms(Integer number, Budget& budget) {
  Integer term = 1;
  Integer next = 2;
  for (; next <= number; term = std::exchange(next, term + next)) budget.spend(1 + boxed_bytes(next) / 64);
  for (; number > 0; next = std::exchange(term, next - term)) {
    budget.spend(1 + boxed_bytes(next) / 64);
    if (term > number) continue;
    number -= term;
    co_yield Integer(term);
  }
}

bool fibonacci_mover_wins(const Integer& heap, const Integer& limit, Budget& budget) {
  for (const Integer& term : zeckendorf_terms(heap, budget)) {
    if (term <= limit) return true;
  }
  return false;
}

extern Game make_fibonacci(const GameArguments& arguments) {
  const auto rules = std::make_shared<FibonacciRules>();
  const auto values = std::make_shared<FibonacciValues>(rules, arguments.budget);
  return {
      .rules = rules,
      .notation = std::make_shared<FibonacciNotation>(),
      .values = values,
      .winners = std::make_shared<FibonacciWinners>(values, arguments.budget),
      .tables = values,
      .rule_words =
          [](StateView state) {
            return tr("Take at least 1 and at most {}. The next player may take up to twice what you took.",
                      state[1]);
          },
      .definition = {
          {"position n, limit\nmove (n - k, 2 * k) for k in 1..min(n, limit)", "limit == max(n - 1, 0)"}}};
}

}  // namespace nimber

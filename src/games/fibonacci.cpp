#include "games/fibonacci.hpp"

#include <deque>

#include "games/games.hpp"

namespace nimber {
namespace {

class Fibonacci final : public Game {
 public:
  explicit Fibonacci(Budget& budget) : Game(budget), rises_(&budget) {}

  [[nodiscard]] std::string name(Detail /*detail*/) const override { return "fibonacci"; }

  [[nodiscard]] Numbers read(Numbers typed, bool /*given*/) const override {
    if (typed.size() == 1) typed.push_back(std::max<Integer>(typed[0] - 1, 0));
    expect_count(typed, 2, "a heap, and perhaps a limit");
    return typed;
  }

  [[nodiscard]] std::size_t arity() const override { return 2; }
  [[nodiscard]] std::size_t axes() const override { return 1; }

  [[nodiscard]] Generator<Move> moves(NumberSpan state) const override {
    for (Integer take = 1; take <= state[0] && take <= state[1]; ++take) co_yield taking(state[0], take);
  }

  [[nodiscard]] bool allows(NumberSpan state, const Move& move) const override {
    if (move.after.size() != 2) return false;
    const Integer take = state[0] - move.after[0];
    return take >= 1 && take <= state[1] && move == taking(state[0], take);
  }

  [[nodiscard]] Board board(NumberSpan state) const override { return {Board::Shape::heaps, state.first(1)}; }

  [[nodiscard]] std::string describe(NumberSpan state, const Move& move, std::size_t /*index*/,
                                     Detail detail) const override {
    return "take " + show(state[0] - move.after[0], detail);
  }

  Integer value(NumberSpan state) override {
    if (state[0] >= rises_.size()) {
      if (!fibonacci_mover_wins(state[0], state[1], budget())) return 0;
      at_place(
          [&] { return fmt::format("the value of {} needs a table", write(Splice(state), Detail::brief)); },
          [&] { tabulate(saturated_size(state[0])); });
    }
    return tabulated(saturated_size(state[0]), saturated_size(state[1]));
  }

  // A take wins if the rest's smallest term is beyond twice the take; such takes are tails of the sum.
  void find_moves(NumberSpan state, const Integer& target, MoveTally& tally) override {
    if (target != 0) {
      tabulate(saturated_size(state[0]));
      return Game::find_moves(state, target, tally);
    }
    std::deque<Integer> smallest_takes;
    Integer tail = state[0];
    Integer term_before = 2 * state[0] + 1;
    for (Integer& term : zeckendorf_terms(state[0], budget())) {
      if (tail <= state[1] && 2 * tail < term_before) {
        tally.count(1);
        budget().require_room(smallest_takes.size() + 1, sizeof tail + boxed_bytes(state[0]));
        smallest_takes.push_front(tail);
        if (smallest_takes.size() > tally.room()) smallest_takes.pop_back();
      }
      tail -= term;
      term_before = std::move(term);
    }
    for (const Integer& take : smallest_takes) tally.list(taking(state[0], take));
  }

  std::optional<Verdict> decide_alone(NumberSpan state, const Question& question) override {
    constexpr int kLargestCheapHeap = 3000;
    if (question.misere || state.size() != 2) return std::nullopt;
    Verdict verdict(question, budget());
    find_moves(state, 0, verdict.winning);
    verdict.winner = first_if(verdict.winning.total() != 0);
    if (verdict.winner == Winner::second) {
      verdict.value = 0;
    } else if (state[0] <= kLargestCheapHeap && !question.winner_only) {
      verdict.value = value(state);
    }
    return verdict;
  }

  void explain_alone(NumberSpan state, bool /*misere*/, Explanation& out) override {
    if (state[0] == 0) return out.line("The heap is empty.");
    std::deque<Integer> terms;
    bool is_cut = false;
    for (Integer& term : zeckendorf_terms(state[0], budget())) {
      terms.push_back(std::move(term));
      is_cut = terms.size() > Explanation::kMostRows;
      if (is_cut) terms.pop_front();
    }
    out.line("Write the heap as a sum of Fibonacci numbers, no two of them neighbours:");
    out.line("  {} = {}{}", state[0], is_cut ? "... + " : "", fmt::join(terms, " + "));
    out.line(
        "The mover wins exactly when the limit allows the smallest term: the next term is more than twice");
    out.line("as large, so the other player cannot do the same. Here the term is {} and the limit {}.",
             terms.back(), state[1]);
  }

  void fill_values(NumberSpan first, std::span<std::int64_t> values) override {
    const std::size_t start = saturated_size(first[0]);
    tabulate(start + values.size() - 1);
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = table_cell(value(read({start + i}, true)));
  }

 private:
  static Move taking(const Integer& heap, const Integer& take) { return Move::to(heap - take, 2 * take); }

  [[nodiscard]] std::size_t tabulated(std::size_t heap, std::size_t limit) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(rises_[heap], limit) - rises_[heap].begin());
  }

  /// A higher limit only adds moves, so a heap's value rises with it, and the table keeps just the rises.
  void tabulate(std::size_t last) {
    budget().require_room(last, 64);
    for (std::size_t heap = rises_.size(); heap <= last; ++heap) {
      budget().report("heaps", heap);
      budget().spend(heap);
      std::vector<bool> seen(heap + 2);
      std::pmr::vector<std::size_t> rises(&budget());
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

GamePointer make_fibonacci(const GameArguments& arguments) {
  return std::make_shared<Fibonacci>(arguments.budget);
}

}  // namespace nimber

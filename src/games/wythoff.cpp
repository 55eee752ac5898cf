#include "games/wythoff.hpp"

#include "games/games.hpp"
#include "games/wythoff_grid.hpp"
#include "syntax/numbers.hpp"

namespace nimber {
namespace {

bool is_move(const HeapPair& from, const HeapPair& to, const Integer& spread) {
  const Integer first = from[0] - to[0];
  const Integer second = from[1] - to[1];
  if (first < 0 || second < 0 || from == to) return false;
  return first == 0 || second == 0 || magnitude(first - second) < spread;
}

/// In misere Wythoff, (0, 1) and (2, 2) lose in place of (0, 0) and (1, 2).
class LosingPairs {
 public:
  LosingPairs(Integer spread, bool misere) : spread_(std::move(spread)), misere_(misere) {}

  [[nodiscard]] HeapPair nth(const Integer& k) const {
    if (misere_ && k <= 1) return {2 - 2 * k, 2 - k};
    const Integer smaller = floor_times_alpha(k);
    return {smaller, smaller + spread_ * k};
  }

  [[nodiscard]] bool contains(const Integer& a, const Integer& b) const {
    if (misere_ && a <= 2 && b <= 2) return b == partner(a);
    if (spread_ == 1) return wythoff_mover_loses(a, b);
    const Integer difference = magnitude(a - b);
    return difference % spread_ == 0 &&
           is_floor_of_multiple(std::min(a, b), difference / spread_, difference);
  }

  /// Each number is in exactly one losing pair.
  [[nodiscard]] Integer partner(const Integer& heap) const {
    if (heap == 0 || (misere_ && heap <= 2)) return misere_ && heap <= 1 ? 1 - heap : heap;
    const Integer smaller_members_below = (floor_times_alpha(heap) + (spread_ - 2) * heap) / spread_;
    const Integer k = smaller_members_below + 1;
    if (is_floor_of_multiple(heap, k, spread_ * k)) return heap + spread_ * k;
    return heap - spread_ * (heap - smaller_members_below);
  }

  [[nodiscard]] std::vector<HeapPair> reachable_from(const HeapPair& from) const {
    const auto& [a, b] = from;
    std::vector<HeapPair> pairs{{partner(b), b}, {a, partner(a)}};
    // A take from both changes b - a by less than R, so it ends on one of two multiples of R.
    for (Integer k = (b - a) / spread_; k <= ceil_divide(b - a, spread_); ++k) {
      HeapPair pair = nth(magnitude(k));
      if (k < 0) std::swap(pair[0], pair[1]);
      if (pair[0] != a && pair[1] != b) pairs.push_back(std::move(pair));
    }
    std::sort(pairs.begin() + 2, pairs.end(), std::greater{});
    std::erase_if(pairs, [&](const HeapPair& to) { return !is_move(from, to, spread_); });
    return pairs;
  }

 private:
  [[nodiscard]] Integer floor_times_alpha(const Integer& k) const {
    return (k * (2 - spread_) + isqrt(k * k * (spread_ * spread_ + 4))) / 2;
  }

  Integer spread_;
  bool misere_;
};

class Wythoff final : public Game {
 public:
  Wythoff(Integer spread, Budget& budget)
      : Game(budget), spread_(std::move(spread)), grid_(saturated_size(spread_), budget) {}

  [[nodiscard]] std::string name(Detail detail) const override {
    return spread_ == 1 ? "wythoff" : "wythoff:" + show(spread_, detail);
  }

  [[nodiscard]] Numbers read(Numbers typed, bool /*given*/) const override {
    expect_count(typed, 2, "two heaps");
    return typed;
  }

  [[nodiscard]] std::size_t arity() const override { return 2; }

  [[nodiscard]] Generator<Move> moves(NumberSpan heaps) const override {
    const Integer& a = heaps[0];
    const Integer& b = heaps[1];
    for (Integer take = 1; take <= a; ++take) co_yield Move::to(a - take, b);
    for (Integer take = 1; take <= b; ++take) co_yield Move::to(a, b - take);
    for (Integer first = 1; first <= a && first < b + spread_; ++first) {
      const Integer most = std::min(b, first + spread_ - 1);
      for (Integer second = std::max<Integer>(1, first - spread_ + 1); second <= most; ++second) {
        co_yield Move::to(a - first, b - second);
      }
    }
  }

  [[nodiscard]] bool allows(NumberSpan heaps, const Move& move) const override {
    return move.after.size() == 2 && is_move({heaps[0], heaps[1]}, {move.after[0], move.after[1]}, spread_);
  }

  [[nodiscard]] Board board(NumberSpan heaps) const override { return {Board::Shape::queen, heaps}; }

  [[nodiscard]] std::string describe(NumberSpan heaps, const Move& move, std::size_t /*index*/,
                                     Detail detail) const override {
    const Integer first = heaps[0] - move.after[0];
    const Integer second = heaps[1] - move.after[1];
    if (first == second) return fmt::format("take {} from both heaps", show(first, detail));
    if (second == 0) return fmt::format("take {} from heap 1", show(first, detail));
    if (first == 0) return fmt::format("take {} from heap 2", show(second, detail));
    return fmt::format("take {} from heap 1 and {} from heap 2", show(first, detail), show(second, detail));
  }

  Integer value(NumberSpan heaps) override {
    const auto& [smaller, larger] = std::minmax(heaps[0], heaps[1]);
    if (smaller == 0) return larger;
    if (!grid_.covers(saturated_size(larger), saturated_size(smaller))) {
      if (LosingPairs(spread_, false).contains(smaller, larger)) return 0;
      at_place(
          [&] { return fmt::format("the value of {} needs a table", write(Splice(heaps), Detail::brief)); },
          [&] { grid_.cover(saturated_size(larger), saturated_size(smaller)); });
    }
    return grid_.at(saturated_size(larger), saturated_size(smaller));
  }

  void find_moves(NumberSpan heaps, const Integer& target, MoveTally& tally) override {
    if (target == 0) return add_moves(LosingPairs(spread_, false), heaps, tally);
    if (heaps[0] == 0 || heaps[1] == 0) {
      if (target < value(heaps)) tally.add(heaps[0] == 0 ? Move::to(0, target) : Move::to(target, 0));
      return;
    }
    // No value exceeds the number of moves that are left.
    if (target >= heaps[0] + heaps[1]) return;
    grid_.cover(saturated_size(std::max(heaps[0], heaps[1])), saturated_size(std::min(heaps[0], heaps[1])));
    Game::find_moves(heaps, target, tally);
  }

  std::optional<Verdict> decide_alone(NumberSpan heaps, const Question& question) override {
    if (heaps.size() != 2 || (question.misere && spread_ != 1)) return std::nullopt;
    const LosingPairs losing(spread_, question.misere);
    Verdict verdict(question, budget());
    verdict.winner = first_if(!losing.contains(heaps[0], heaps[1]));
    if (question.winner_only) return verdict;
    if (verdict.winner == Winner::first) add_moves(losing, heaps, verdict.winning);
    if (!question.misere && (verdict.winner == Winner::second || value_is_cheap(heaps)))
      verdict.value = value(heaps);
    return verdict;
  }

  void explain_alone(NumberSpan heaps, bool misere, Explanation& out) override {
    if (spread_ == 1) {
      out.line("The losing pairs are (floor(k * phi), floor(k * phi) + k), where phi = (1 + sqrt(5)) / 2.");
    } else {
      out.line("The losing pairs are (floor(k * x), floor(k * x) + {} * k), where x = (sqrt({}) - {}) / 2.",
               spread_, spread_ * spread_ + 4, spread_ - 2);
    }
    if (misere) out.line("In misere play, (2, 2) and (0, 1) stand in place of (0, 0) and (1, 2).");
    out.line("No move leads from one such pair to another, and every other position has a move to one.");
    const LosingPairs losing(spread_, misere);
    const Integer difference = magnitude(heaps[0] - heaps[1]);
    out.line("Here the heaps differ by {}. The nearest losing pairs:", difference);
    for (Integer k = std::max<Integer>(difference / spread_ - 1, 0); k <= difference / spread_ + 1; ++k) {
      const auto [smaller, larger] = losing.nth(k);
      const bool is_here = smaller == std::min(heaps[0], heaps[1]) && larger - smaller == difference;
      out.line("  k = {}: ({}, {}){}", k, smaller, larger, is_here ? "  <- this position" : "");
    }
    if (losing.contains(heaps[0], heaps[1])) return;
    for (const Integer& heap : heaps.first(heaps[0] == heaps[1] ? 1 : 2))
      out.line("  the pair that holds {}: ({}, {})", heap, heap, losing.partner(heap));
  }

  void explain_values(NumberSpan heaps, Explanation& out) override {
    out.line("Wythoff's values have no formula, apart from the losing pairs; they come from a table.");
    out.line("{} has value {}.", write(Splice(heaps), Detail::brief), value(heaps));
  }

  [[nodiscard]] std::optional<Integer> losing_column(const Integer& row, bool misere) const override {
    if (misere && spread_ != 1) return std::nullopt;
    return LosingPairs(spread_, misere).partner(row);
  }

  void prepare_values(const Integer& last) override {
    grid_.cover(saturated_size(last), saturated_size(last));
  }

  void fill_values(NumberSpan first, std::span<std::int64_t> values) override {
    const std::size_t row = saturated_size(first[0]);
    const std::size_t column = saturated_size(first[1]);
    if (!grid_.covers(row, column + values.size() - 1)) return Game::fill_values(first, values);
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = grid_.at(row, column + i);
  }

 private:
  static void add_moves(const LosingPairs& losing, NumberSpan heaps, MoveTally& tally) {
    for (HeapPair& to : losing.reachable_from({heaps[0], heaps[1]}))
      tally.add(Move::to(std::move(to[0]), std::move(to[1])));
  }

  /// A lone position needs no value, so it gets one only if that takes a small part of a second.
  [[nodiscard]] bool value_is_cheap(NumberSpan heaps) const {
    const auto& [smaller, larger] = std::minmax(heaps[0], heaps[1]);
    return smaller == 0 || (larger < 1 << 16 && smaller * larger * std::min(spread_, larger) <= 1 << 23 &&
                            budget().has_room(64 << 20, 1));
  }

  Integer spread_;
  WythoffGrid grid_;
};

}  // namespace

std::vector<HeapPair> wythoff_winning_pairs(const Integer& a, const Integer& b) {
  return LosingPairs(1, false).reachable_from({a, b});
}

GamePointer make_wythoff(const GameArguments& arguments) {
  Integer spread = parse_number(arguments.parameter.value_or("1"));
  if (spread == 0) throw InputError("R in wythoff:R must be at least 1; wythoff:1 is Wythoff's own game");
  return std::make_shared<Wythoff>(std::move(spread), arguments.budget);
}

}  // namespace nimber

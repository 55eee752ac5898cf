#include "games/heaps/wythoff.hpp"

#include "games/game.hpp"
#include "games/heaps/wythoff_grid.hpp"
#include "planner/tuning.hpp"
#include "syntax/numbers.hpp"

namespace nimber {
namespace {

constexpr Wording kFromFirst{translatable("take {} from heap 1")};
constexpr Wording kFromSecond{translatable("take {} from heap 2")};
constexpr Wording kFromBoth{translatable("take {} from both heaps")};
constexpr Wording kFromEach{translatable("take {} from heap 1 and {} from heap 2")};

Move taking_pair(StateView heaps, const Integer& first, const Integer& second) {
  return {first == second ? Label(kFromBoth, first)
          : second == 0   ? Label(kFromFirst, first)
          : first == 0    ? Label(kFromSecond, second)
                          : Label(kFromEach, first, second),
          state_of(heaps[0] - first, heaps[1] - second)};
}

bool is_move(const HeapPair& from, const HeapPair& to, const Integer& spread) {
  const Integer first = from[0] - to[0];
  const Integer second = from[1] - to[1];
  if (first < 0 || second < 0 || from == to) return false;
  return first == 0 || second == 0 || magnitude(first - second) < spread;
}

/// The losing pairs for takes that differ by less than `spread`. In misere play with a spread of 1, (0, 1)
/// and (2, 2) lose in place of (0, 0) and (1, 2).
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

  /// The other heap of the one losing pair that has this heap.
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

  void add_moves(StateView heaps, MoveTally& tally) const {
    for (const auto& [a, b] : reachable_from({heaps[0], heaps[1]}))
      tally.add(taking_pair(heaps, heaps[0] - a, heaps[1] - b));
  }

 private:
  [[nodiscard]] Integer floor_times_alpha(const Integer& k) const {
    return (k * (2 - spread_) + isqrt(k * k * (spread_ * spread_ + 4))) / 2;
  }

  Integer spread_;
  bool misere_;
};

class WythoffRules final : public Ruleset {
 public:
  explicit WythoffRules(Integer spread) : spread_(std::move(spread)) {}

  [[nodiscard]] Generator<Move> moves(StateView heaps, Side /*side*/) const override {
    const Integer& a = heaps[0];
    const Integer& b = heaps[1];
    for (Integer take = 1; take <= a; ++take) co_yield taking_pair(heaps, take, 0);
    for (Integer take = 1; take <= b; ++take) co_yield taking_pair(heaps, 0, take);
    for (Integer first = 1; first <= a && first < b + spread_; ++first) {
      const Integer most = std::min(b, first + spread_ - 1);
      for (Integer second = std::max<Integer>(1, first - spread_ + 1); second <= most; ++second)
        co_yield taking_pair(heaps, first, second);
    }
  }

  [[nodiscard]] std::optional<Move> move_called(StateView heaps, Side side, const Label& label,
                                                Budget& budget) const override {
    const Move move = taking_pair(heaps, label.wording == &kFromSecond ? 0 : label.numbers.front(),
                                  label.wording == &kFromFirst ? 0 : label.numbers.back());
    return move.label == label ? move_to(heaps, side, move.after, budget) : std::nullopt;
  }

  [[nodiscard]] std::optional<Move> move_to(StateView heaps, Side /*side*/, const States& after,
                                            Budget& /*budget*/) const override {
    if (after.size() != 1) return std::nullopt;
    const HeapPair to{after[0][0], after[0][1]};
    if (std::ranges::min(to) < 0 || !is_move({heaps[0], heaps[1]}, to, spread_)) return std::nullopt;
    return taking_pair(heaps, heaps[0] - to[0], heaps[1] - to[1]);
  }

 private:
  Integer spread_;
};

constexpr std::string_view kWythoffRules = R"(position a, b
move (a - i, b) for i in 1..a
move (a, b - j) for j in 1..b
move (a - i, b - j) for i in 1..a for j in 1..b if abs(i - j) < {})";

class WythoffNotation final : public Notation {
 public:
  explicit WythoffNotation(Integer spread)
      : Notation({&kFromFirst, &kFromSecond, &kFromBoth, &kFromEach}, {{"a", "b"}}),
        spread_(std::move(spread)) {}

  [[nodiscard]] std::string name(Detail detail) const override {
    return spread_ == 1 ? "wythoff" : "wythoff:" + show(spread_, detail);
  }

  [[nodiscard]] StateList read(const Operands& typed) const override {
    Numbers heaps = typed.numbers();
    expect_count(heaps, 2, tr("two heaps"));
    return StateList::of_one(std::move(heaps));
  }

  [[nodiscard]] Board board(const StateList& states) const override {
    return {Board::Shape::queen, states[0]};
  }

 private:
  Integer spread_;
};

class WythoffValues final : public ValueTheory, public TableTheory {
 public:
  WythoffValues(RulesPointer rules, Integer spread, Budget& budget)
      : ValueTheory(std::move(rules), budget),
        spread_(std::move(spread)),
        grid_(saturated_size(spread_), budget) {}

  Integer value(StateView heaps) override {
    const auto& [smaller, larger] = std::minmax(heaps[0], heaps[1]);
    if (smaller == 0) return larger;
    if (!grid_.covers(saturated_size(larger), saturated_size(smaller))) {
      if (LosingPairs(spread_, false).contains(smaller, larger)) return 0;
      at_place([&] { return tr("the value of {} needs a table", WythoffNotation(spread_).brief(heaps)); },
               [&] { grid_.cover(saturated_size(larger), saturated_size(smaller)); });
    }
    return grid_.at(saturated_size(larger), saturated_size(smaller));
  }

  void find_moves(StateView heaps, const Integer& target, MoveTally& tally) override {
    if (target == 0) return LosingPairs(spread_, false).add_moves(heaps, tally);
    if (heaps[0] == 0 || heaps[1] == 0) {
      const Integer take = value(heaps) - target;
      if (take > 0) tally.add(heaps[0] == 0 ? taking_pair(heaps, 0, take) : taking_pair(heaps, take, 0));
      return;
    }
    // No value exceeds the number of moves that are left.
    if (target >= heaps[0] + heaps[1]) return;
    grid_.cover(saturated_size(std::max(heaps[0], heaps[1])), saturated_size(std::min(heaps[0], heaps[1])));
    ValueTheory::find_moves(heaps, target, tally);
  }

  void explain(const StateList& states, const Notation& notation, Explanation& out) override {
    out.say("Wythoff's values have no formula, apart from the losing pairs; they come from a table.");
    out.say("{} has value {}.", notation.brief(states[0]), value(states[0]));
  }

  void prepare(const Integer& last) override { grid_.cover(saturated_size(last), saturated_size(last)); }

  bool fill(WordSpan first, std::span<std::int64_t> values) override {
    const auto row = static_cast<std::size_t>(first[0]);
    const auto column = static_cast<std::size_t>(first[1]);
    if (!grid_.covers(row, column + values.size() - 1)) return false;
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = grid_.at(row, column + i);
    return true;
  }

  bool each_losing(Word from, Word to, bool misere, absl::FunctionRef<void(WordSpan)> visit) override {
    if (misere && spread_ != 1) return false;
    const LosingPairs pairs(spread_, misere);
    for (Word row = from; row <= to; ++row) {
      budget_.spend(16);
      const Integer column = pairs.partner(row);
      if (column >= from && column <= to) visit(std::array{row, word(column)});
    }
    return true;
  }

 private:
  Integer spread_;
  WythoffGrid grid_;
};

class WythoffWinners final : public WinnerTheory {
 public:
  WythoffWinners(Integer spread, Budget& budget) : WinnerTheory(budget), spread_(std::move(spread)) {}

  [[nodiscard]] bool covers(const StateList& states, bool misere) const override {
    return states.size() == 1 && (!misere || spread_ == 1);
  }

  Winner winner(const StateList& states, bool misere) override {
    return first_if(!LosingPairs(spread_, misere).contains(states[0][0], states[0][1]));
  }

  void add_moves(const StateList& states, bool misere, MoveTally& tally) override {
    LosingPairs(spread_, misere).add_moves(states[0], tally);
  }

  /// The cost is that of the grid up to the position, so it is known beforehand.
  [[nodiscard]] std::optional<Steps> steps_for_value(const StateList& states) const override {
    const auto& [smaller, larger] = std::minmax(states[0][0], states[0][1]);
    if (smaller > 0 && larger >= 1 << 16) return std::nullopt;
    const bool is_cheap = smaller * larger * std::min(spread_, larger) <= tuning::kWythoffCells;
    return smaller == 0 || (is_cheap && budget_.has_room(64 << 20, 1)) ? kNoEnd : 0;
  }

  [[nodiscard]] std::optional<PairTheorem> losing_pairs(bool misere) const override {
    // The law's formula has the square of R in 64 bits.
    if (spread_ > 1 << 30 || (misere && spread_ != 1)) return std::nullopt;
    if (misere)
      return PairTheorem{1,
                         {{0, 0}, {0, 1}, {1, 0}, {1, 2}, {2, 1}, {2, 2}},
                         translatable("Wythoff's theorem, with the corner worked out")};
    return PairTheorem{word(spread_),
                       {},
                       spread_ == 1 ? translatable("Wythoff's theorem") : translatable("Fraenkel's theorem")};
  }

  void explain(const StateList& states, bool misere, Explanation& out) override {
    const StateView heaps = states[0];
    if (spread_ == 1) {
      out.say("The losing pairs are (floor(k * phi), floor(k * phi) + k), where phi = (1 + sqrt(5)) / 2.");
    } else {
      out.say("The losing pairs are (floor(k * x), floor(k * x) + {} * k), where x = (sqrt({}) - {}) / 2.",
              spread_, spread_ * spread_ + 4, spread_ - 2);
    }
    if (misere) out.say("In misere play, (2, 2) and (0, 1) stand in place of (0, 0) and (1, 2).");
    out.say("No move leads from one such pair to another, and every other position has a move to one.");
    const LosingPairs losing(spread_, misere);
    const Integer difference = magnitude(heaps[0] - heaps[1]);
    out.say("Here the heaps differ by {}. The nearest losing pairs:", difference);
    for (Integer k = std::max<Integer>(difference / spread_ - 1, 0); k <= difference / spread_ + 1; ++k) {
      const auto [smaller, larger] = losing.nth(k);
      const bool is_here = smaller == std::min(heaps[0], heaps[1]) && larger - smaller == difference;
      out.line("  k = {}: ({}, {}){}", k, smaller, larger, is_here ? tr("  <- this position") : "");
    }
    if (losing.contains(heaps[0], heaps[1])) return;
    for (const Integer& heap : heaps.first(heaps[0] == heaps[1] ? 1 : 2))
      out.say("  the pair that holds {}: ({}, {})", heap, heap, losing.partner(heap));
  }

 private:
  Integer spread_;
};

}  // namespace

std::vector<HeapPair> wythoff_winning_pairs(const Integer& a, const Integer& b) {
  return LosingPairs(1, false).reachable_from({a, b});
}

extern Game make_wythoff(const GameArguments& arguments) {
  const Integer spread = parse_number(arguments.parameter.value_or("1"));
  if (spread == 0) throw InputError(tr("R in wythoff:R must be at least 1; wythoff:1 is Wythoff's own game"));
  const auto rules = std::make_shared<WythoffRules>(spread);
  const auto values = std::make_shared<WythoffValues>(rules, spread, arguments.budget);
  return {.rules = rules,
          .notation = std::make_shared<WythoffNotation>(spread),
          .values = values,
          .winners = std::make_shared<WythoffWinners>(spread, arguments.budget),
          .tables = values,
          .rule_words =
              [spread](StateView /*heaps*/) {
                return spread == 1 ? tr("Take any number from one heap, or the same from both.")
                                   : tr("Take any number from one heap, or from both two numbers that differ "
                                        "by less than {}.",
                                        spread);
              },
          .definition = spread <= 1 << 30 ? std::optional(Definition{fmt::format(kWythoffRules, spread)})
                                          : std::nullopt};
}

}  // namespace nimber

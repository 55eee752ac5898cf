// Turn 1 to K coins. A state is the places of the heads, ascending. See Winning Ways, chapter 14.
#include "games/coins/coins.hpp"
#include "games/coins/lexicode.hpp"
#include "syntax/numbers.hpp"

namespace nimber {
namespace {

constexpr Wording kTurnCoins{translatable("turn coins {...}")};

/// The coins may come in any order.
Move turning(StateView heads, Numbers coins) {
  std::ranges::sort(coins);
  Label label(coins.size() == 1 ? kTurnCoin : kTurnCoins);
  label.numbers.assign(coins.begin(), coins.end());
  return {std::move(label), symmetric_difference(heads, coins)};
}

class TurningRules final : public Ruleset {
 public:
  explicit TurningRules(Integer most) : most_(std::move(most)) {}

  /// In the order of the binary numbers whose bits are the turned coins.
  [[nodiscard]] Generator<Move> moves(StateView heads, Side /*side*/) const override {
    for (const Integer& head : heads) {
      Numbers coins{head};
      do {
        co_yield turning(heads, coins);
      } while (step(coins));
    }
  }

  [[nodiscard]] std::optional<Move> move_called(StateView heads, Side /*side*/, const Label& label,
                                                Budget& /*budget*/) const override {
    if (label.numbers.empty() || label.numbers.size() > most_) return std::nullopt;
    Move move = turning(heads, {label.numbers.begin(), label.numbers.end()});
    const auto& coins = move.label.numbers;
    const bool is_legal = move.label.wording == label.wording && coins[0] >= 1 &&
                          std::ranges::adjacent_find(coins) == coins.end() &&
                          std::ranges::binary_search(heads, coins.back());
    return is_legal ? std::optional(std::move(move)) : std::nullopt;
  }

 private:
  /// Steps to the next set of coins with the same highest coin; false after the last. `coins` is descending.
  bool step(Numbers& coins) const {
    if (coins.size() < most_ && coins.back() > 1) {
      coins.emplace_back(1);
      return true;
    }
    while (coins.size() > 1 && ++coins.back() == coins[coins.size() - 2]) coins.pop_back();
    return coins.size() > 1;
  }

  Integer most_;
};

class TurningNotation final : public Notation {
 public:
  explicit TurningNotation(Integer most)
      : Notation({&kTurnCoin, &kTurnCoins}, {.coordinates = {"n"}, .has_all_states = false}),
        most_(std::move(most)) {}

  [[nodiscard]] std::string name(Detail detail) const override { return "turning:" + show(most_, detail); }

  [[nodiscard]] StateList read(const Operands& typed) const override {
    Numbers heads = expect_numbers(typed);
    std::ranges::sort(heads);
    for (std::size_t i = 0; i < heads.size(); ++i) expect_new_head(heads[i], i == 0 ? 0 : heads[i - 1]);
    return StateList::of_one(std::move(heads));
  }

  [[nodiscard]] Board board(const StateList& states) const override {
    return row_of_coins(states[0].empty() ? 0 : states[0].back(),
                        [&](const Integer& place) { return std::ranges::binary_search(states[0], place); });
  }

  StateView state_at(NumberSpan place, State& /*storage*/) const override {
    return place.first(place[0] == 0 ? 0 : 1);
  }

 private:
  Integer most_;
};

class TurningValues final : public ValueTheory {
 public:
  TurningValues(RulesPointer rules, const Integer& most, Budget& budget)
      : ValueTheory(std::move(rules), budget),
        most_(most),
        lexicode_(saturated_size(most - most % 2), budget) {}

  Integer value(StateView heads) override {
    // The last head is the costliest, so trying it first meets any limit at once.
    if (!heads.empty()) head_value(heads.back());
    Integer total;
    for (const Integer& head : heads) total ^= head_value(head);
    return total;
  }

  void find_moves(StateView heads, const Integer& target, MoveTally& tally) override {
    const Integer change = value(heads) ^ target;
    for (const Integer& head : heads) {
      Numbers coins{head};
      add_moves(heads, coins, change ^ head_value(head), tally);
    }
  }

  void explain(const StateList& states, const Notation& /*notation*/, Explanation& out) override {
    out.line("{}", translated(kHeadsAddUp));
    if (most_ == 1) out.say("A head has one move, and so the value 1.");
    if (most_ == 2)
      out.say("A head can be put anywhere to its left, or nowhere, so it is a Nim heap of its place.");
    if (most_ == 3)
      out.say("A head at n has the value 2n - 2 or 2n - 1, whichever has an odd number of ones in binary.");
    if (most_ > 3)
      out.say("A head's value is the least number that is no xor of fewer than {} values to its left.",
              most_);
    out.rows(states[0].size(), [&](std::size_t i) {
      out.say("  the head at {} has value {}", states[0][i], head_value(states[0][i]));
    });
  }

 private:
  /// The Mock Turtle theorem: values for an odd K are those for K - 1, with one more coin as a parity bit.
  Integer head_value(const Integer& place) {
    budget_.spend();
    if (!is_odd(most_)) return even_value(place);
    const Integer twice = 2 * even_value(place - 1);
    return twice + 1 - count_bits(twice) % 2;
  }

  Integer even_value(const Integer& place) {
    if (most_ == 1 || place == 0) return 0;
    if (most_ <= 3) return place;
    if (place > most_ - most_ % 2) return lexicode_.value(saturated_size(place));
    if (place > 3 * kMaxDigits) throw_too_many_digits(fmt::format("2^{}", place - 1));
    return power(2, saturated_size(place - 1));
  }

  /// The first place whose value is at least `least`, but no later than `end`. Values rise unless K = 1.
  Integer first_place_with(const Integer& least, Integer end) {
    if (most_ <= 3) return std::min(most_ == 2 ? least : least / 2 + 1, end);
    for (Integer first = 1; first < end;) {
      const Integer middle = (first + end) / 2;
      head_value(middle) < least ? first = middle + 1 : end = middle;
    }
    return end;
  }

  /// Adds each move that turns these coins, and further ones to their left whose values have the xor `rest`.
  void add_moves(StateView heads, Numbers& coins, const Integer& rest, MoveTally& tally) {
    const Integer end = coins.back();
    const auto add_with = [&](Numbers more) {
      more.insert(more.end(), coins.begin(), coins.end());
      return turning(heads, std::move(more));
    };
    if (rest == 0) return tally.add([&] { return add_with({}); });
    if (coins.size() == most_) return;
    if (end <= most_ && bit_length(rest) >= end) return;
    if (end <= most_ && coins.size() == 1) {
      // Each of the first K coins is one bit.
      Numbers bits;
      for (std::size_t bit = 0; bit < bit_length(rest); ++bit) {
        if (test_bit(rest, bit)) bits.emplace_back(bit + 1);
      }
      return tally.add([&] { return add_with(std::move(bits)); });
    }
    if (coins.size() + 1 == most_ || (most_ == 3 && count_bits(rest) % 2 == 1)) {
      const Integer place = first_place_with(rest, end);
      if (place < end && head_value(place) == rest) tally.add([&] { return add_with({place}); });
    } else if (most_ == 3) {
      // Counted from 0, the two further places have the xor rest / 2.
      const LoweredByXor higher(rest / 2);
      tally.count(higher.count_below(end - 1));
      for (Integer y = higher.first_from(0); y < end - 1 && tally.wants_more(); y = higher.first_from(y + 1))
        tally.list(add_with({(y ^ rest / 2) + 1, y + 1}));
    } else {
      // No coin to the left of this one has a bit that is high enough.
      for (Integer place = first_place_with(power(2, bit_length(rest) - 1), end); place < end; ++place) {
        if (tally.one_is_enough && !tally.listed().empty()) return tally.give_up_counting();
        coins.push_back(place);
        add_moves(heads, coins, rest ^ head_value(place), tally);
        coins.pop_back();
      }
    }
  }

  Integer most_;
  Lexicode lexicode_;
};

}  // namespace

extern Game make_turning(const GameArguments& arguments) {
  const Integer most = parse_number(arguments.parameter.value_or(""), tr("the most coins that a move turns"));
  if (most == 0) throw InputError(tr("a move must turn at least one coin"));
  const auto rules = std::make_shared<TurningRules>(most);
  return {.rules = rules,
          .notation = std::make_shared<TurningNotation>(most),
          .values = std::make_shared<TurningValues>(rules, most, arguments.budget),
          .rule_words = [most](StateView /*heads*/) {
            return counted(most, "Turn {} coin from heads to tails.",
                           "Turn 1 to {} coins, the last one from heads to tails.");
          }};
}

}  // namespace nimber

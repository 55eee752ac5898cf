// Turn any run of coins. One move can leave more heads than could be listed, so a state is where its runs of
// heads begin and end, each as the number of coins before:
//   t H H t H   is   1 3 4 5
// A move adds or removes two of these numbers. The first n coins, all heads, have the value n xor n/2.
#include "games/coins/coins.hpp"
#include "syntax/numbers.hpp"

namespace nimber {
namespace {

constexpr Wording kTurnRun{translatable("turn coins {} to {}")};

Move turning_run(StateView borders, const Integer& first, const Integer& last) {
  return {first == last ? Label(kTurnCoin, last) : Label(kTurnRun, first, last),
          symmetric_difference(borders, std::array{first - 1, last})};
}

bool is_head_in(StateView borders, const Integer& place) {
  return (std::ranges::lower_bound(borders, place) - borders.begin()) % 2 == 1;
}

class RulerRules final : public Ruleset {
 public:
  [[nodiscard]] Generator<Move> moves(StateView borders, Side /*side*/) const override {
    for (std::size_t i = 0; i < borders.size(); i += 2) {
      for (Integer last = borders[i] + 1; last <= borders[i + 1]; ++last) {
        for (Integer first = last; first >= 1; --first) co_yield turning_run(borders, first, last);
      }
    }
  }

  [[nodiscard]] std::optional<Move> move_called(StateView borders, Side /*side*/, const Label& label,
                                                Budget& /*budget*/) const override {
    const auto [first, last] = std::ranges::minmax(label.numbers);
    if (first < 1 || !is_head_in(borders, last)) return std::nullopt;
    return turning_run(borders, first, last);
  }
};

class RulerNotation final : public Notation {
 public:
  RulerNotation() : Notation({&kTurnCoin, &kTurnRun}, {.coordinates = {"n"}, .has_all_states = false}) {}

  [[nodiscard]] std::string name(Detail /*detail*/) const override { return "ruler"; }

  [[nodiscard]] StateList read(const Operands& typed) const override {
    const auto is_run = [](std::string_view word) {
      return word[0] != '@' && word.find("..") != std::string_view::npos;
    };
    std::vector<std::array<Integer, 2>> runs;
    if (std::ranges::any_of(typed.words, is_run)) {
      typed.lists.each_item({typed.words.front().begin(), typed.words.back().end()},
                            [&](std::string_view item) {
                              const auto [first, last] = parse_range(item);
                              runs.push_back({first.value_or(last), last});
                            });
    } else {
      for (const Integer& head : expect_numbers(typed)) runs.push_back({head, head});
    }
    typed.lists.keep(2 * runs.size() * sizeof(runs[0]));
    std::ranges::sort(runs);
    Numbers borders;
    for (const auto& [first, last] : runs) {
      expect_new_head(first, borders.empty() ? 0 : borders.back());
      if (!borders.empty() && borders.back() == first - 1) {
        borders.back() = last;
      } else {
        borders.insert(borders.end(), {first - 1, last});
      }
    }
    return StateList::of_one(std::move(borders));
  }

  [[nodiscard]] std::string write(const StateRange& states, Detail detail) const override {
    constexpr std::size_t kLongestListed = 100;
    const StateView borders = states[0];
    if (borders.empty()) return "ruler []";
    return "ruler " + join_items(borders.size() / 2, " ", detail, [&](std::size_t i) {
             const Integer first = borders[2 * i] + 1;
             const std::size_t count = saturated_size(borders[2 * i + 1] - borders[2 * i]);
             if (count > (detail == Detail::full ? kLongestListed : 8))
               return show(first, detail) + ".." + show(borders[2 * i + 1], detail);
             return join_items(count, " ", detail, [&](std::size_t j) { return show(first + j, detail); });
           });
  }

  [[nodiscard]] Board board(const StateList& states) const override {
    return row_of_coins(states[0].empty() ? 0 : states[0].back(),
                        [&](const Integer& place) { return is_head_in(states[0], place); });
  }

  StateView state_at(NumberSpan place, State& storage) const override {
    return storage = place[0] == 0 ? State() : state_of(place[0] - 1, place[0]);
  }
};

class RulerValues final : public ValueTheory {
 public:
  using ValueTheory::ValueTheory;

  Integer value(StateView borders) override {
    const Integer total = xor_of(borders);
    return total ^ total / 2;
  }

  void find_moves(StateView borders, const Integer& target, MoveTally& tally) override {
    Integer change = target;
    for (std::size_t shift = 1; shift < bit_length(target); shift *= 2) change ^= change / power(2, shift);
    change ^= xor_of(borders);
    if (change == 0) return;
    const LoweredByXor lasts(change);
    for (std::size_t i = 0; i < borders.size(); i += 2) {
      budget_.spend(8);
      tally.count(lasts.count_below(borders[i + 1] + 1) - lasts.count_below(borders[i] + 1));
      for (Integer last = lasts.first_from(borders[i] + 1); last <= borders[i + 1] && tally.wants_more();
           last = lasts.first_from(last + 1))
        tally.list(turning_run(borders, (last ^ change) + 1, last));
    }
  }

  void explain(const StateList& states, const Notation& /*notation*/, Explanation& out) override {
    out.line("{}", translated(kHeadsAddUp));
    out.say("A head's value is the largest power of two that divides its place, like the marks on a ruler.");
    out.rows(states[0].size() / 2, [&](std::size_t i) {
      const StateView run = states[0].subspan(2 * i, 2);
      if (run[0] + 1 == run[1]) return out.say("  the head at {} has value {}", run[1], value(run));
      out.say("  the heads from {} to {} have value {} together", run[0] + 1, run[1], value(run));
    });
  }
};

}  // namespace

extern Game make_ruler(const GameArguments& arguments) {
  const auto rules = std::make_shared<RulerRules>();
  return {.rules = rules,
          .notation = std::make_shared<RulerNotation>(),
          .values = std::make_shared<RulerValues>(rules, arguments.budget)};
}

}  // namespace nimber

#include "games/heaps/bash.hpp"

#include "games/heaps/heap_game.hpp"
#include "games/heaps/heap_quotient.hpp"
#include "syntax/numbers.hpp"

namespace nimber {
namespace {

/// The amounts that a move may take.
struct Takes {
  [[nodiscard]] std::string name(Detail detail) const {
    return "bash:" + (least == 1 ? "" : show(least, detail) + "..") + show(most, detail);
  }

  /// The moves to heaps of at least `floor` whose excess over it has the target value. Those heaps
  /// come in runs, one in each round, and the takes reach into two rounds at most.
  void find_moves_above(const Integer& floor, const Integer& heap, const Integer& target,
                        MoveTally& tally) const {
    const Integer excess = heap - floor;
    Integer round_start = excess - excess % round;
    for (int i = 0; i < 2 && round_start >= 0; ++i, round_start -= round) {
      const Integer low = std::max(round_start + target * least, excess - most);
      const Integer high = std::min(round_start + std::min((target + 1) * least, round) - 1, excess - least);
      if (low > high) continue;
      tally.count(high - low + 1);
      for (Integer rest = high; rest >= low && tally.wants_more(); --rest)
        tally.list(heap_move(heap, floor + rest));
    }
  }

  void explain_replies(Explanation& out) const {
    out.say("The winner keeps the remainder by answering each take, while the heap lasts:");
    const std::size_t shown = std::min<std::size_t>(saturated_size(most - least + 1), Explanation::kMostRows);
    for (std::size_t i = 0; i < shown; ++i) out.say("  a take of {} by taking {}", least + i, most - i);
    if (least + shown <= most) out.say("  ... and a take of {} by taking {}", most, least);
  }

  [[nodiscard]] ProvedPeriod period(bool misere) const {
    ProvedPeriod proof{{0, static_cast<std::size_t>(cell_code(round)), 0},
                       translatable("the formula for Bash's game")};
    const std::string remainder = fmt::format("{{0}} % {}", round);
    proof.value_expression = least == 1 ? remainder : fmt::format("{} / {}", remainder, least);
    proof.losing_expression = least == 1 ? fmt::format("{} == {}", remainder, misere ? 1 : 0)
                              : misere   ? fmt::format("{} <= {} < {}", least, remainder, 2 * least)
                                         : fmt::format("{} < {}", remainder, least);
    proof.losing_remainders = {misere ? saturated_size(least) : 0, saturated_size(least)};
    return proof;
  }

  Integer least;
  Integer most;
  Integer round = least + most;
};

class BashRules final : public TupleRules {
 public:
  explicit BashRules(Takes takes) : TupleRules({.is_subtraction = true}), takes_(std::move(takes)) {}

  [[nodiscard]] Generator<Move> moves(StateView heap, Side /*side*/) const override {
    for (Integer take = takes_.least; take <= takes_.most && take <= heap[0]; ++take)
      co_yield heap_move(heap[0], heap[0] - take);
  }

  [[nodiscard]] std::optional<Move> move_to(StateView heap, Side /*side*/, const States& after,
                                            Budget& /*budget*/) const override {
    const Integer take = after.size() == 1 ? heap[0] - after[0][0] : 0;
    if (take < takes_.least || take > takes_.most) return std::nullopt;
    return heap_move(heap[0], after[0][0]);
  }

  [[nodiscard]] std::string identity() const override { return takes_.name(Detail::full); }

 private:
  Takes takes_;
};

class BashValues final : public ValueTheory {
 public:
  BashValues(RulesPointer rules, Takes takes, Budget& budget)
      : ValueTheory(std::move(rules), budget), takes_(std::move(takes)) {}

  Integer value(StateView heap) override { return bash_value(heap[0], takes_.least, takes_.most); }

  void find_moves(StateView heap, const Integer& target, MoveTally& tally) override {
    takes_.find_moves_above(0, heap[0], target, tally);
  }

  void explain(const StateList& states, const Notation& /*notation*/, Explanation& out) override {
    const Integer& round = takes_.round;
    out.say("A take of t can always be answered by {} - t, so only the remainder modulo {} counts.", round,
            round);
    takes_.least == 1
        ? out.say("The value of a heap is that remainder:")
        : out.say("The value of a heap is that remainder divided by {}, rounded down:", takes_.least);
    out.rows(states.size(), [&](std::size_t i) {
      const Integer& heap = states[i][0];
      out.say("  {} = {} * {} + {}, so its value is {}", heap, heap / round, round, heap % round,
              value(states[i]));
    });
    if (states.size() == 1) takes_.explain_replies(out);
  }

 private:
  Takes takes_;
};

/// Misere play where at most one heap has moves. A heap below L has none, and so wins. From L on, the game is
/// the normal one shifted up by L.
class MisereBash final : public WinnerTheory {
 public:
  MisereBash(Takes takes, Budget& budget) : WinnerTheory(budget), takes_(std::move(takes)) {}

  [[nodiscard]] bool covers(const StateList& states, bool misere) const override {
    const auto has_moves = [&](const Integer& heap) { return heap >= takes_.least; };
    return misere && std::ranges::count_if(states.numbers(), has_moves) <= 1;
  }

  Winner winner(const StateList& states, bool /*misere*/) override {
    const Integer excess = largest(states) - takes_.least;
    return first_if(excess < 0 || bash_value(excess, takes_.least, takes_.most) != 0);
  }

  void add_moves(const StateList& states, bool /*misere*/, MoveTally& tally) override {
    const Integer heap = largest(states);
    if (heap < takes_.least) return;
    const NumberSpan heaps = states.numbers();
    tally.set_place({0, static_cast<std::size_t>(std::ranges::find(heaps, heap) - heaps.begin())});
    takes_.find_moves_above(takes_.least, heap, 0, tally);
  }

  std::optional<ProvedPeriod> misere_period(std::size_t /*last*/) override { return takes_.period(true); }

  void explain(const StateList& states, bool /*misere*/, Explanation& out) override {
    const auto& [least, most, round] = takes_;
    const Integer heap = largest(states);
    if (heap < least) return out.say("The mover cannot move, and so wins.");
    out.say(
        "The winner leaves the last move to the other player. So the mover loses exactly when the heap,\n"
        "less {}, leaves a remainder below {} modulo {}. Here ({} - {}) mod {} = {}.",
        least, least, round, heap, least, round, (heap - least) % round);
    takes_.explain_replies(out);
  }

 private:
  static Integer largest(const StateList& states) {
    return states.empty() ? 0 : *std::ranges::max_element(states.numbers());
  }

  Takes takes_;
};

}  // namespace

Game make_bash_range(Integer least, Integer most, Budget& budget) {
  if (least < 1 || most < 1)
    throw InputError(tr("a move must take at least 1, so the takes of bash start at 1"));
  const Takes takes{std::move(least), std::move(most)};
  const auto rules = std::make_shared<BashRules>(takes);
  return {.rules = rules,
          .notation = std::make_shared<TupleNotation>([takes](Detail detail) { return takes.name(detail); }),
          .values = std::make_shared<BashValues>(rules, takes, budget),
          .winners = std::make_shared<MisereBash>(takes, budget),
          .period = [takes] { return takes.period(false); },
          .quotient = std::make_shared<HeapQuotient>(merge_takes({{takes.least, takes.most}}), budget),
          .rule_words =
              [takes](StateView /*heap*/) {
                return takes.least == takes.most
                           ? tr("Take {} from one heap.", takes.most)
                           : tr("Take {} to {} from one heap.", takes.least, takes.most);
              }};
}

extern Game make_bash(const GameArguments& arguments) {
  auto [least, most] = parse_range(arguments.parameter.value_or(""));
  return make_bash_range(least.value_or(1), std::move(most), arguments.budget);
}

}  // namespace nimber

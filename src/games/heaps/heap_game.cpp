#include "games/heaps/heap_game.hpp"

#include "games/heaps/heap_quotient.hpp"
#include "heaps/heap_sequence.hpp"

namespace nimber {
namespace {

bool only_subtracts(const HeapRule& rule) {
  const auto subtracts = [](Digit digit) { return digit.bits == 0 || digit.bits == Digit::kSubtract; };
  return rule.most_parts() == 1 && std::ranges::all_of(rule.listed, subtracts, &Take::digit) &&
         std::ranges::all_of(rule.tail, subtracts);
}

class HeapRules final : public TupleRules {
 public:
  explicit HeapRules(HeapRule rule)
      : TupleRules({.may_split = rule.most_parts() > 1, .is_subtraction = only_subtracts(rule)}),
        rule_(std::move(rule)) {}

  [[nodiscard]] Generator<Move> moves(StateView heap, Side /*side*/) const override {
    for (const Heaps& parts : rule_.moves(heap[0])) co_yield heap_move(heap[0], parts);
  }

  [[nodiscard]] std::optional<Move> move_to(StateView heap, Side /*side*/, const States& after,
                                            Budget& budget) const override {
    Heaps parts;
    for (const State& part : after) parts.push_back(part[0]);
    return allows(heap[0], parts, budget) ? std::optional(heap_move(heap[0], parts)) : std::nullopt;
  }

  [[nodiscard]] std::string identity() const override { return "heap " + rule_.identity(); }

 private:
  [[nodiscard]] bool allows(Integer amount, const Heaps& parts, Budget& budget) const {
    const bool takes_all = parts.size() == 1 && parts[0] == 0;
    if (parts.empty() || parts.size() > Digit::kMostParts || !std::ranges::is_sorted(parts) ||
        (!takes_all && parts[0] == 0)) {
      return false;
    }
    for (const Integer& part : parts) amount -= part;
    for (const Take& take : rule_.takes_up_to(amount)) {
      budget.spend();
      if (take.most != amount) continue;
      const bool is_equal_pair = parts.size() == 2 && parts[0] == parts[1];
      return take.digit.leaves(takes_all ? 0 : parts.size()) && !(take.digit.unequal && is_equal_pair);
    }
    return false;
  }

  HeapRule rule_;
};

class TabulatedValues final : public ValueTheory, public TableTheory {
 public:
  TabulatedValues(RulesPointer rules, std::shared_ptr<HeapSequence> sequence, Budget& budget)
      : ValueTheory(std::move(rules), budget), sequence_(std::move(sequence)) {}

  Integer value(StateView heap) override { return sequence_->value(heap[0]); }

  void find_moves(StateView heap, const Integer& target, MoveTally& tally) override {
    find_heap_moves(*sequence_, heap[0], target, tally, budget_);
  }

  void explain(const StateList& heaps, const Notation& notation, Explanation& out) override {
    const auto& period = sequence_->period();
    if (!period) return ValueTheory::explain(heaps, notation, out);
    period->saltus == 0
        ? out.say("From heap {} on, the values repeat with period {}.", period->preperiod, period->length)
        : out.say("From heap {} on, the values repeat with period {}, and rise by {} each time.",
                  period->preperiod, period->length, period->saltus);
    out.say("That is proved by {}, from the values up to heap {}.", translated(period->theorem),
            period->checked_to);
    out.rows(heaps.size(), [&](std::size_t i) {
      const Integer& heap = heaps[i][0];
      const Integer periods = std::max<Integer>(heap - period->preperiod, 0) / period->length;
      const Integer like = heap - periods * period->length;
      if (periods == 0) return out.say("  heap {} has value {}", heap, sequence_->value(heap));
      out.say("  heap {} is {} above heap {} of value {}, so its value is {}", heap,
              counted(periods, "{} period", "{} periods"), like, sequence_->value(like),
              sequence_->value(heap));
    });
  }

  void prepare(const Integer& last) override { sequence_->require_room_for(last); }

  bool fill(WordSpan first, std::span<std::int64_t> values) override {
    sequence_->fill(static_cast<std::size_t>(first[0]), values);
    return true;
  }

 private:
  std::shared_ptr<HeapSequence> sequence_;
};

/// Misere play with finitely many takes and no splits, where only one heap has moves. A heap's winner follows
/// from a window of smaller heaps, so a repeated window proves a period.
class MisereHeap final : public WinnerTheory {
 public:
  MisereHeap(HeapRule rule, Budget& budget)
      : WinnerTheory(budget), winners_(std::move(rule), budget, make_misere_kernel) {}

  [[nodiscard]] bool covers(const StateList& states, bool misere) const override {
    const auto has_moves = [&](const Integer& heap) { return may_move(heap); };
    return misere && !states.empty() && std::ranges::count_if(states.numbers(), has_moves) <= 1 &&
           !is_better_searched(*largest(states));
  }

  Winner winner(const StateList& states, bool /*misere*/) override {
    return first_if(winners_.value(*largest(states)) != 0);
  }

  void add_moves(const StateList& states, bool /*misere*/, MoveTally& tally) override {
    tally.set_place({0, static_cast<std::size_t>(largest(states) - states.numbers().data())});
    find_heap_moves(winners_, *largest(states), 0, tally, budget_);
  }

  std::optional<ProvedPeriod> misere_period(std::size_t last) override { return winners_.seek_period(last); }

  void explain(const StateList& states, bool /*misere*/, Explanation& out) override {
    const Integer& heap = *largest(states);
    out.say("The mover wins with no move left, or with a move to a heap that loses.");
    if (const auto& period = winners_.period(); period && heap >= period->preperiod + period->length) {
      out.say("From heap {} on, who wins repeats with period {}. That is proved by {}, up to heap {}.",
              period->preperiod, period->length, translated(period->theorem), period->checked_to);
      out.say("So heap {} is like heap {}.", heap,
              period->preperiod + (heap - period->preperiod) % period->length);
    }
    out.say("The moves:");
    std::size_t shown = 0;
    for (const Heaps& rest : winners_.rule().moves(heap)) {
      if (shown++ == Explanation::kMostRows) return out.line("  ...");
      out.say(
          "  take {}, which leaves {}: {}", heap - rest[0], rest[0],
          winners_.value(rest[0]) == 0 ? translated_in("a move", "wins") : translated_in("a move", "loses"));
    }
    if (shown == 0) out.say("  none: the game is over");
  }

 private:
  static const Integer* largest(const StateList& states) {
    return &*std::ranges::max_element(states.numbers());
  }

  [[nodiscard]] bool may_move(const Integer& heap) const {
    return !winners_.rule().listed.empty() && heap >= winners_.rule().listed[0].least;
  }

  /// Where the takes are huge, play meets few heaps, and a table of all would be far longer.
  [[nodiscard]] bool is_better_searched(const Integer& heap) const {
    const std::vector<Take>& takes = winners_.rule().listed;
    return heap > 10'000'000 &&
           (takes.empty() || takes.back().most > 50'000'000 || heap / takes[0].least <= 1000);
  }

  HeapSequence winners_;
};

Game with_best_theory(HeapRule rule, Budget& budget) {
  // A family may have a checkpoint, which needs its table.
  if (rule.family_name.empty() && rule.listed.size() == 1 && rule.tail.empty() &&
      rule.listed[0].digit == Digit())
    return make_bash_range(rule.listed[0].least, rule.listed[0].most, budget);
  if (!rule.tail.empty() && rule.identity() == parse_code("4.[3]").identity()) return make_lasker(budget);
  const auto sequence = std::make_shared<HeapSequence>(rule, budget);
  const bool has_windows = rule.most_parts() == 1 && rule.longest_take();
  const auto winners = has_windows ? std::make_shared<MisereHeap>(rule, budget) : nullptr;
  const RulesPointer rules = make_heap_rules(std::move(rule));
  const auto values = std::make_shared<TabulatedValues>(rules, sequence, budget);
  const auto idle_take = [sequence](std::int64_t seen, NumberSpan reach) {
    const std::optional<Integer> amount = sequence->rule().change_past(seen, reach[0]);
    return amount ? tr("the rule for a take of {}", *amount) : "";
  };
  return {.rules = rules,
          .notation = nullptr,
          .values = values,
          .winners = winners,
          .tables = values,
          .sequence = sequence,
          .unused_rule = idle_take};
}

}  // namespace

Game make_heap_game(NotationPointer notation, HeapRule rule, Budget& budget) {
  const auto quotient = std::make_shared<HeapQuotient>(rule, budget);
  Game game = with_best_theory(std::move(rule), budget);
  game.quotient = quotient;
  game.notation = std::move(notation);
  return game;
}

RulesPointer make_heap_rules(HeapRule rule) { return std::make_shared<HeapRules>(std::move(rule)); }

void explain_each_heap(const StateList& heaps, ValueTheory& values, Explanation& out) {
  out.rows(heaps.size(),
           [&](std::size_t i) { out.say("  heap {} has value {}", heaps[i][0], values.value(heaps[i])); });
}

}  // namespace nimber

#include "games/heaps/steady_heap.hpp"

namespace nimber {
namespace {

class WindowForms final : public FormTheory {
 public:
  WindowForms(std::shared_ptr<SteadyHeap> heap, Forms& forms)
      : FormTheory(forms),
        heap_(std::move(heap)),
        table_({heap_->longest_take(), heap_->steadiness.from, heap_->steadiness.stride}, forms.budget()) {}

  std::optional<Form> form(StateView heap) override {
    return static_cast<Form>(table_.at(heap[0], [this](std::size_t size) {
      BySide<FormList> options;
      for (const Side side : kSides)
        heap_->each_rest(size, side,
                         [&](std::size_t rest) { options[side].push_back(static_cast<Form>(table_[rest])); });
      return static_cast<std::int64_t>(forms_.of(std::move(options)));
    }));
  }

  std::optional<bool> wins_first(Side side, StateView heap, Form beside) override {
    return beside == Form::zero ? std::optional(heap_->lead(heap[0], side, false) > 0) : std::nullopt;
  }

 private:
  std::shared_ptr<SteadyHeap> heap_;
  WindowTable table_;
};

}  // namespace

SteadyHeap::SteadyHeap(RulesPointer rules, Steadiness own_steadiness, Budget& budget)
    : TupleRules(rules->traits),
      steadiness(own_steadiness),
      rules_(std::move(rules)),
      budget_(budget),
      memory_(budget) {
  const auto [from, stride] = steadiness;
  const std::size_t with_all_takes = ((from + Steadiness::kLongestTake) / stride + 1) * stride;
  for (std::size_t place = 0; place < stride * sides(); ++place) {
    const Turn& turn =
        turns_.emplace_back(listed_turn(with_all_takes + place / sides(), kSides[place % sides()]));
    memory_.add(sizeof(Option) * turn.options.capacity());
    for (const Option& option : turn.options) longest_take_ = std::max(longest_take_, option.take);
  }
}

SteadyHeap::Turn SteadyHeap::listed_turn(std::size_t heap, Side side) const {
  const State state = state_of(heap);
  Turn turn;
  for (const Move& move : rules_->moves(state, side)) {
    budget_.spend(8);
    turn.options.push_back({heap - saturated_size(move.after[0][0]), move.gain});
  }
  if (traits.quantity != Quantity::score && !rules_->ends_in_draw(state))
    turn.lead_at_end = rules_->ends_in_win(state) ? 1 : -1;
  return turn;
}

const SteadyHeap::Turn& SteadyHeap::turn_at(const Integer& heap, Side side, Turn& storage) const {
  if (heap < steadiness.from) return storage = listed_turn(saturated_size(heap), side);
  return turns_[saturated_size(heap % steadiness.stride) * sides() + number_of(side)];
}

Generator<Move> SteadyHeap::moves(StateView heap, Side side) const {
  Turn storage;
  for (const auto [take, gain] : turn_at(heap[0], side, storage).options) {
    if (take > heap[0]) continue;
    Move move = heap_move(heap[0], heap[0] - take);
    move.gain = gain;
    co_yield std::move(move);
  }
}

void SteadyHeap::each_rest(std::size_t heap, Side side, absl::FunctionRef<void(std::size_t)> visit) const {
  Turn storage;
  const Turn& turn = turn_at(heap, side, storage);
  budget_.spend(1 + turn.options.size());
  for (const Option& option : turn.options) {
    if (option.take <= heap) visit(heap - option.take);
  }
}

WindowTable& SteadyHeap::table_for(bool misere) {
  std::optional<WindowTable>& table = leads_[misere ? 1 : 0];
  if (!table)
    table.emplace(WindowTable::Shape{(longest_take_ + 1) * sides() - 1, steadiness.from * sides(),
                                     steadiness.stride * sides()},
                  budget_);
  return *table;
}

Word SteadyHeap::next_lead(std::size_t place, bool misere) {
  const std::size_t heap = place / sides();
  const Side side = kSides[place % sides()];
  const std::size_t replier = number_of(opponent_of(side));
  const WindowTable& table = table_for(misere);
  Turn storage;
  const Turn& turn = turn_at(heap, side, storage);
  budget_.spend(1 + turn.options.size() / 4);
  std::optional<Word> best;
  for (const auto [take, gain] : turn.options) {
    if (take > heap) continue;
    Word lead = 0;
    if (__builtin_sub_overflow(gain, table[(heap - take) * sides() + replier], &lead))
      throw RuleError(tr("a score overflows 64 bits"));
    best = std::max(best.value_or(lead), lead);
  }
  return best.value_or(misere ? -turn.lead_at_end : turn.lead_at_end);
}

Word SteadyHeap::lead(const Integer& heap, Side side, bool misere) {
  return table_for(misere).at(heap * sides() + number_of(side),
                              [&](std::size_t place) { return next_lead(place, misere); });
}

ProvedPeriod SteadyHeap::period(bool misere) {
  WindowTable& table = table_for(misere);
  const Period own = table.period([&](std::size_t place) { return next_lead(place, misere); });
  return {{(own.preperiod + sides() - 1) / sides(), std::lcm(own.length, sides()) / sides()},
          translatable("a repeated window"),
          (table.size() - 1) / sides()};
}

std::unique_ptr<FormTheory> make_window_forms(std::shared_ptr<SteadyHeap> heap, Forms& forms) {
  return std::make_unique<WindowForms>(std::move(heap), forms);
}

}  // namespace nimber

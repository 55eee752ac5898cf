// With finitely many takes, what a heap has follows from a window of smaller ones. So a window that comes
// again proves a period: of the winners always, and of the forms if there are finitely many.
#include "games/heaps/heap_game.hpp"
#include "games/partizan/partizan_games.hpp"
#include "model/tuples.hpp"

namespace nimber {
namespace {

class TwoSetRules final : public TupleRules {
 public:
  explicit TwoSetRules(const BySide<HeapRule>& takes)
      : TupleRules({.is_partizan = true}),
        rules_{make_heap_rules(takes.left), make_heap_rules(takes.right)} {}

  [[nodiscard]] Generator<Move> moves(StateView heap, Side side) const override {
    return rules_[side]->moves(heap, side);
  }
  [[nodiscard]] std::optional<Move> move_to(StateView heap, Side side, const States& after,
                                            Budget& budget) const override {
    return rules_[side]->move_to(heap, side, after, budget);
  }

 private:
  BySide<RulesPointer> rules_;
};

class WindowTable {
 public:
  WindowTable(std::size_t window, Budget& budget) : window_(window), budget_(budget), codes_(&budget) {}

  /// `next(heap)` gives a heap's code from those before it.
  std::int64_t at(const Integer& heap, absl::FunctionRef<std::int64_t(std::size_t)> next) {
    while (!period_ && heap >= codes_.size()) {
      codes_.push_back(next(codes_.size()));
      if (!std::has_single_bit(codes_.size()) || codes_.size() <= window_) continue;
      const Period found = shortest_period(codes_, false, budget_);
      if (found.preperiod + found.length + window_ <= codes_.size()) period_ = found;
    }
    return codes_[saturated_size(
        heap < codes_.size() ? heap : period_->preperiod + (heap - period_->preperiod) % period_->length)];
  }

  std::int64_t operator[](std::size_t heap) const { return codes_[heap]; }

 private:
  std::size_t window_;
  Budget& budget_;
  std::pmr::vector<std::int64_t> codes_;
  std::optional<Period> period_;
};

class TwoSetForms final : public FormTheory {
 public:
  TwoSetForms(BySide<HeapRule> takes, std::size_t window, Forms& forms)
      : FormTheory(forms),
        takes_(std::move(takes)),
        values_(window, forms.budget()),
        winners_(window, forms.budget()) {}

  std::optional<Form> form(StateView heap) override {
    return static_cast<Form>(values_.at(heap[0], [this](std::size_t size) {
      BySide<FormList> options;
      each_move(size, [&](Side side, std::size_t rest) {
        options[side].push_back(static_cast<Form>(values_[rest]));
      });
      return static_cast<std::int64_t>(forms_.of(std::move(options)));
    }));
  }

  std::optional<bool> wins_first(Side side, StateView heap, Form beside) override {
    if (beside != Form::zero) return std::nullopt;
    constexpr BySide<std::int64_t> kWinsFirst{1, 2};
    const std::int64_t winners = winners_.at(heap[0], [&](std::size_t size) {
      std::int64_t found = 0;
      each_move(size, [&](Side mover, std::size_t rest) {
        if ((winners_[rest] & kWinsFirst[opponent_of(mover)]) == 0) found |= kWinsFirst[mover];
      });
      return found;
    });
    return (winners & kWinsFirst[side]) != 0;
  }

 private:
  void each_move(std::size_t heap, absl::FunctionRef<void(Side, std::size_t rest)> visit) {
    for (const Side side : kSides) {
      forms_.budget().spend();
      for (const Take& take : takes_[side].listed) {
        for (std::size_t amount = saturated_size(take.least);
             amount <= std::min(heap, saturated_size(take.most)); ++amount) {
          forms_.budget().spend();
          visit(side, heap - amount);
        }
      }
    }
  }

  BySide<HeapRule> takes_;
  WindowTable values_;
  WindowTable winners_;
};

}  // namespace

Game make_partizan_subtraction(std::string name, BySide<HeapRule> takes) {
  // Where the takes are huge, play meets few heaps, and a table of all would be far longer.
  constexpr std::size_t kLongestWindow = 1 << 16;
  Game game{std::make_shared<TwoSetRules>(takes), std::make_shared<TupleNotation>(std::move(name))};
  std::size_t window = 0;
  for (const Side side : kSides)
    window = std::max(window, saturated_size(takes[side].longest_take().value_or(kLongestWindow + 1)));
  if (window <= kLongestWindow)
    game.forms = [takes = std::move(takes), window](Forms& forms) {
      return std::make_unique<TwoSetForms>(takes, window, forms);
    };
  return game;
}

}  // namespace nimber

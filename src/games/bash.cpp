#include "games/bash.hpp"

#include "games/games.hpp"

namespace nimber {
namespace {

class Bash final : public Game {
 public:
  /// An empty name stands for the game's own.
  Bash(std::string name, Integer least, Integer most, Budget& budget)
      : Game(budget),
        name_(std::move(name)),
        least_(std::move(least)),
        most_(std::move(most)),
        round_(least_ + most_) {}

  [[nodiscard]] std::string name(Detail detail) const override {
    if (!name_.empty()) return name_;
    return "bash:" + (least_ == 1 ? "" : show(least_, detail) + "..") + show(most_, detail);
  }

  [[nodiscard]] Generator<Move> moves(NumberSpan heap) const override {
    for (Integer take = least_; take <= most_ && take <= heap[0]; ++take) co_yield Move::to(heap[0] - take);
  }

  [[nodiscard]] bool allows(NumberSpan heap, const Move& move) const override {
    return move.after.size() == 1 && heap[0] - move.after[0] >= least_ && heap[0] - move.after[0] <= most_;
  }

  Integer value(NumberSpan heap) override { return bash_value(heap[0], least_, most_); }

  void find_moves(NumberSpan heap, const Integer& target, MoveTally& tally) override {
    find_moves_above(0, heap[0], target, tally);
  }

  // Heaps below L have no move and so win. From L on, the game is the normal one, L higher.
  std::optional<Verdict> decide_alone(NumberSpan heaps, const Question& question) override {
    const auto has_moves = [&](const Integer& heap) { return heap >= least_; };
    if (!question.misere || std::ranges::count_if(heaps, has_moves) > 1) return std::nullopt;
    Verdict verdict(question, budget());
    const auto heap = std::ranges::find_if(heaps, has_moves);
    verdict.winner = first_if(heap == heaps.end() || bash_value(*heap - least_, least_, most_) != 0);
    if (heap == heaps.end()) return verdict;
    verdict.winning.set_place({0, static_cast<std::size_t>(heap - heaps.begin())});
    find_moves_above(least_, *heap, 0, verdict.winning);
    return verdict;
  }

  void explain_values(NumberSpan heaps, Explanation& out) override {
    out.line("A take of t can always be answered by {} - t, so only the remainder modulo {} counts.", round_,
             round_);
    out.line("The value of a heap is that remainder{}:",
             least_ == 1 ? "" : fmt::format(" divided by {}, rounded down", least_));
    out.rows(heaps.size(), [&](std::size_t i) {
      out.line("  {} = {} * {} + {}, so its value is {}", heaps[i], heaps[i] / round_, round_,
               heaps[i] % round_, value(component(heaps, i)));
    });
    if (heaps.size() == 1) explain_replies(out);
  }

  void explain_alone(NumberSpan heaps, bool /*misere*/, Explanation& out) override {
    const Integer heap = heaps.empty() ? 0 : std::ranges::max(heaps);
    if (heap < least_) return out.line("The mover cannot move, and so wins.");
    out.line(
        "The winner leaves the last move to the other player. So the mover loses exactly when the heap,");
    out.line("less {}, leaves a remainder below {} modulo {}. Here ({} - {}) mod {} = {}.", least_, least_,
             round_, heap, least_, round_, (heap - least_) % round_);
    explain_replies(out);
  }

  [[nodiscard]] std::optional<ProvedPeriod> formula_period() const override {
    return ProvedPeriod{{0, static_cast<std::size_t>(table_cell(round_)), 0}, "the formula for Bash's game"};
  }

 private:
  /// The moves to heaps of at least `floor` whose excess over it has the target value. Those heaps
  /// come in runs, one in each round, and the takes reach into two rounds at most.
  void find_moves_above(const Integer& floor, const Integer& heap, const Integer& target,
                        MoveTally& tally) const {
    const Integer excess = heap - floor;
    Integer round_start = excess - excess % round_;
    for (int i = 0; i < 2 && round_start >= 0; ++i, round_start -= round_) {
      const Integer low = std::max(round_start + target * least_, excess - most_);
      const Integer high =
          std::min(round_start + std::min((target + 1) * least_, round_) - 1, excess - least_);
      if (low > high) continue;
      tally.count(high - low + 1);
      for (Integer rest = high; rest >= low && tally.wants_more(); --rest) tally.list(Move::to(floor + rest));
    }
  }

  void explain_replies(Explanation& out) const {
    out.line("The winner keeps the remainder by answering each take, while the heap lasts:");
    const std::size_t shown =
        std::min<std::size_t>(saturated_size(most_ - least_ + 1), Explanation::kMostRows);
    for (std::size_t i = 0; i < shown; ++i) out.line("  a take of {} by taking {}", least_ + i, most_ - i);
    if (least_ + shown <= most_) out.line("  ... and a take of {} by taking {}", most_, least_);
  }

  std::string name_;
  Integer least_;
  Integer most_;
  Integer round_;
};

}  // namespace

GamePointer make_bash_range(std::string name, Integer least, Integer most, Budget& budget) {
  if (least < 1 || most < 1) throw InputError("a move must take at least 1, so the takes of bash start at 1");
  return std::make_shared<Bash>(std::move(name), std::move(least), std::move(most), budget);
}

GamePointer make_bash(const GameArguments& arguments) {
  auto [least, most] = parse_range(arguments.parameter.value_or(""));
  return make_bash_range("", least.value_or(1), std::move(most), arguments.budget);
}

}  // namespace nimber

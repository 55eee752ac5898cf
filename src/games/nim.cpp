#include "games/nim.hpp"

#include "games/games.hpp"

namespace nimber {
namespace {

std::ptrdiff_t count_large(NumberSpan heaps) {
  return std::ranges::count_if(heaps, [](const Integer& heap) { return heap > 1; });
}

class Nim final : public Game {
 public:
  using Game::Game;

  [[nodiscard]] std::string name(Detail /*detail*/) const override { return "nim"; }

  [[nodiscard]] Generator<Move> moves(NumberSpan heap) const override {
    for (Integer rest = heap[0] - 1; rest >= 0; --rest) co_yield Move::to(rest);
  }

  [[nodiscard]] bool allows(NumberSpan heap, const Move& move) const override {
    return move.after.size() == 1 && move.after[0] < heap[0];
  }

  Integer value(NumberSpan heap) override { return heap[0]; }

  void find_moves(NumberSpan heap, const Integer& target, MoveTally& tally) override {
    if (target < heap[0]) tally.add(Move::to(target));
  }

  std::optional<Verdict> decide_alone(NumberSpan heaps, const Question& question) override {
    if (!question.misere) return std::nullopt;
    Verdict verdict(question, budget());
    verdict.winner = first_if(misere_nim_mover_wins(heaps));
    const Integer total = xor_of(heaps);
    const auto large = count_large(heaps);
    for (std::size_t i = 0; i < heaps.size(); ++i) {
      const bool others_are_small = large == (heaps[i] > 1 ? 1 : 0);
      verdict.winning.set_place({0, i});
      find_moves(component(heaps, i), total ^ heaps[i] ^ (others_are_small ? 1 : 0), verdict.winning);
    }
    return verdict;
  }

  void explain_values(NumberSpan /*heaps*/, Explanation& out) override {
    out.line("In Nim, the value of a heap is its size.");
  }

  void explain_alone(NumberSpan heaps, bool /*misere*/, Explanation& out) override {
    if (count_large(heaps) == 0) {
      out.line(
          "No heap is larger than 1, so each move removes a heap. The mover wins if their number is even.");
      return out.line("Here it is {}.", std::ranges::count(heaps, 1));
    }
    out.line("While some heap is larger than 1, the mover loses exactly when the xor of the heaps is 0:");
    out.binary_columns(heaps, 2);
    out.line(
        "The winner plays as in normal Nim, until a move would leave only heaps of 1: then leave an odd "
        "number.");
  }

  [[nodiscard]] std::optional<ProvedPeriod> formula_period() const override {
    return ProvedPeriod{{0, 1, 1}, "Bouton's theorem"};
  }
};

}  // namespace

GamePointer make_nim(const GameArguments& arguments) { return std::make_shared<Nim>(arguments.budget); }

}  // namespace nimber

// Clobber: a stone moves onto a neighbouring one of the other player's, which is removed.
#include "games/game.hpp"
#include "games/partizan/letter_grid.hpp"

namespace nimber {
namespace {

constexpr Wording kMoveOnto{translatable("move ({}, {}) onto ({}, {}){in board}")};
constexpr CellLetters kStones{".xo", translatable(R"("x" for Left's stone, "o" for Right's or "." for none)"),
                              translatable("3x4 or xox/oxo")};
constexpr BySide<LetterGrid::Letter> kStoneOf{1, 2};

class ClobberRules final : public Ruleset {
 public:
  explicit ClobberRules(Budget& budget)
      : Ruleset({.is_partizan = true, .may_split = true}), budget_(budget) {}

  [[nodiscard]] Generator<Move> moves(StateView state, Side side) const override {
    LetterGrid board(state);
    const LetterGrid::Letter own = kStoneOf[side];
    const LetterGrid::Letter other = kStoneOf[opponent_of(side)];
    for (std::size_t from = 0; from < board.cells.size(); ++from) {
      if (board.cells[from] != own) continue;
      absl::InlinedVector<std::size_t, 4> targets;
      board.each_neighbour(from, [&](std::size_t to) {
        if (board.cells[to] == other) targets.push_back(to);
      });
      for (const std::size_t to : targets) {
        board.cells[from] = 0;
        board.cells[to] = own;
        co_yield Move(board.label(kMoveOnto, from, to), board.state());
        board.cells[from] = own;
        board.cells[to] = other;
      }
    }
  }

  void simplify(States& states) const override { split_into_groups(states, 0, true, budget_); }

 private:
  Budget& budget_;
};

LetterGrid::Letter chequered(std::size_t row, std::size_t column) {
  return (row + column) % 2 == 0 ? kStoneOf.left : kStoneOf.right;
}

}  // namespace

extern Game make_clobber(const GameArguments& arguments) {
  return {
      std::make_shared<ClobberRules>(arguments.budget),
      std::make_shared<LetterNotation>(arguments.name, kMoveOnto, kStones, Grid::Pieces::stones, chequered)};
}

}  // namespace nimber

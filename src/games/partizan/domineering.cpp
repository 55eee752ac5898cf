// Domineering: Left covers two free cells of a column, and Right two of a row.
#include "games/game.hpp"
#include "games/partizan/domineering_search.hpp"
#include "games/partizan/letter_grid.hpp"

namespace nimber {
namespace {

constexpr LetterGrid::Letter kCovered = 1;

class DomineeringRules final : public Ruleset {
 public:
  explicit DomineeringRules(Budget& budget)
      : Ruleset({.is_partizan = true, .may_split = true}), budget_(budget) {}

  [[nodiscard]] Generator<Move> moves(StateView state, Side side) const override {
    LetterGrid board(state);
    const std::size_t step = side == Side::left ? board.columns : 1;
    for (std::size_t first = 0, second = step; second < board.cells.size(); ++first, ++second) {
      if (board.cells[first] == kCovered || board.cells[second] == kCovered ||
          (side == Side::right && second % board.columns == 0))
        continue;
      board.cells[first] = board.cells[second] = kCovered;
      co_yield Move(board.label(kCoverCells, first, second), board.state());
      board.cells[first] = board.cells[second] = 0;
    }
  }

  [[nodiscard]] std::optional<Move> move_called(StateView state, Side side, const Label& label,
                                                Budget& budget) const override {
    const auto& at = label.numbers;
    const bool is_in_order = at[0] + at[1] < at[2] + at[3];
    return Ruleset::move_called(state, side,
                                is_in_order ? label : Label(kCoverCells, at[2], at[3], at[0], at[1]), budget);
  }

  void simplify(States& states) const override { split_into_groups(states, kCovered, false, budget_); }

 private:
  Budget& budget_;
};

class DomineeringForms final : public FormTheory {
 public:
  using FormTheory::FormTheory;

  /// A single row or column belongs to one player.
  std::optional<Form> form(StateView state) override {
    if (state[0] != 1 && state[1] != 1) return std::nullopt;
    std::int64_t moves = 0;
    std::int64_t run = 0;
    for (const LetterGrid::Letter cell : LetterGrid(state).cells) {
      run = cell == kCovered ? 0 : run + 1;
      if (run > 0 && run % 2 == 0) ++moves;
    }
    return forms_.of(Plain{Integer(state[0] == 1 ? -moves : moves)});
  }

  std::optional<bool> wins_first(Side side, StateView state, Form beside) override {
    const LetterGrid board(state);
    const auto [width, height] = std::minmax(board.rows, board.columns);
    if (!search_ || !search_->holds(width, height)) {
      search_.reset();
      search_ = make_domineering_search(width, height, forms_);
    }
    if (!search_) return std::nullopt;
    std::vector<std::array<std::size_t, 2>> cells;
    std::vector<std::array<std::size_t, 2>> turned;
    for (std::size_t cell = 0; cell < board.cells.size(); ++cell) {
      if (board.cells[cell] == kCovered) continue;
      cells.push_back({cell / board.columns, cell % board.columns});
      turned.push_back({cell % board.columns, cell / board.columns});
    }
    std::ranges::sort(turned);
    // Turning a board swaps the players. Where that leaves it as it is, one search serves both.
    const bool turns = board.rows < board.columns || (side == Side::right && turned == cells);
    return turns ? search_->wins_first(opponent_of(side), turned, forms_.negative(beside))
                 : search_->wins_first(side, cells, beside);
  }

 private:
  std::unique_ptr<DomineeringSearch> search_;
};

LetterGrid::Letter uncovered(std::size_t /*row*/, std::size_t /*column*/) { return 0; }

}  // namespace

extern Game make_domineering(const GameArguments& arguments) {
  return {.rules = std::make_shared<DomineeringRules>(arguments.budget),
          .notation = std::make_shared<LetterNotation>(arguments.name, kCoverCells, kFreeOrFilled,
                                                       Grid::Pieces::tiles, uncovered),
          .forms = [](Forms& forms) { return std::make_unique<DomineeringForms>(forms); }};
}

}  // namespace nimber

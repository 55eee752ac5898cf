// Toads and Frogs: Left's toads go right and Right's frogs go left, by a step or a jump over the other kind.
#include "games/game.hpp"
#include "games/partizan/letter_grid.hpp"

namespace nimber {
namespace {

constexpr Wording kHop{translatable("move from {} to {}{in strip}")};
constexpr CellLetters kAnimals{
    ".tf", translatable(R"("t" for a toad, "f" for a frog or "." for a free cell)"), "tt.ff"};
constexpr BySide<LetterGrid::Letter> kAnimalOf{1, 2};

State strip_of(std::string_view letters) {
  return LetterGrid({1, letters.size(), std::pmr::string(letters)}, kAnimals).state();
}

class ToadRules final : public Ruleset {
 public:
  explicit ToadRules(Budget& budget) : Ruleset({.is_partizan = true, .may_split = true}), budget_(budget) {}

  [[nodiscard]] Generator<Move> moves(StateView state, Side side) const override {
    LetterGrid strip(state);
    auto& cells = strip.cells;
    const auto step = static_cast<std::size_t>(in_favour_of(side, 1));
    for (std::size_t from = 0; from < cells.size(); ++from) {
      std::size_t to = from + step;
      if (to < cells.size() && cells[to] == kAnimalOf[opponent_of(side)]) to += step;
      if (cells[from] != kAnimalOf[side] || to >= cells.size() || cells[to] != 0) continue;
      std::swap(cells[from], cells[to]);
      co_yield Move(Label(kHop, from + 1, to + 1), strip.state());
      std::swap(cells[from], cells[to]);
    }
  }

  /// Nothing in "ttff" ever moves again or is passed, and neither is an animal at its own end of the strip.
  void simplify(States& states) const override {
    constexpr std::string_view kWall = "ttff";
    States stretches;
    for (const State& state : states) {
      const std::string all = LetterGrid(state).text(kAnimals);
      budget_.spend(all.size());
      for (std::size_t start = 0, end = 0; start < all.size(); start = end + kWall.size()) {
        end = std::min(all.find(kWall, start), all.size());
        std::string_view open = std::string_view(all).substr(start, end - start);
        while (open.starts_with('f')) open.remove_prefix(1);
        while (open.ends_with('t')) open.remove_suffix(1);
        stretches.push_back(strip_of(open));
      }
    }
    states = std::move(stretches);
  }

 private:
  Budget& budget_;
};

class ToadNotation final : public Notation {
 public:
  ToadNotation() : Notation({&kHop}) {}

  [[nodiscard]] std::string name(Detail /*detail*/) const override { return "toads"; }

  /// Each row of a drawing is a strip of its own.
  [[nodiscard]] StateList read(const Operands& typed) const override {
    if (typed.words.empty())
      throw InputError(tr("expected a strip after \"toads\", such as {}", kAnimals.forms));
    StateList strips;
    for (const std::string_view word : typed.words) {
      const Drawing drawing = read_drawing(word, kAnimals, typed.lists);
      typed.lists.keep(drawing.letters.size() + 64 * drawing.rows);
      for (std::size_t row = 0; row < std::max<std::size_t>(drawing.rows, 1); ++row)
        strips.push_back(strip_of(drawing.letters.substr(row * drawing.columns, drawing.columns)));
    }
    return strips;
  }

  [[nodiscard]] std::string write(const StateRange& states, Detail detail) const override {
    return "toads " + join_items(states.size(), " ", detail, [&](std::size_t i) {
             const std::string strip = LetterGrid(states[i]).text(kAnimals);
             return strip.empty() ? "\"\"" : shortened_name(strip, detail);
           });
  }

  [[nodiscard]] Board board(const StateList& states) const override {
    Board picture;
    for (std::size_t i = 0; i < std::min(states.size(), Board::kMostStates); ++i) {
      const std::string letters = LetterGrid(states[i]).text(kAnimals);
      picture.add({.pieces = Grid::Pieces::animals,
                   .state = i,
                   .title = states.size() > 1 ? tr("strip {}", i + 1) : "",
                   .is_strip = true},
                  1, letters.size(),
                  [&](std::size_t /*row*/, std::size_t cell) { return letters.substr(cell, 1); });
    }
    return picture;
  }
};

}  // namespace

extern Game make_toads(const GameArguments& arguments) {
  return {std::make_shared<ToadRules>(arguments.budget), std::make_shared<ToadNotation>()};
}

}  // namespace nimber

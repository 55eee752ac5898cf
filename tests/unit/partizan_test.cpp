// The searches and formulas of partizan games, against canonical forms that come from the moves alone.
#include <gmock/gmock.h>

#include "exhaustive.hpp"
#include "games/partizan/domineering_count.hpp"
#include "methods/partizan/partizan_solver.hpp"
#include "positions/position_reader.hpp"
#include "solver/solve.hpp"
#include "values/partizan/spelling.hpp"

namespace nimber::testing {
namespace {

class Partizan : public ::testing::Test {
 protected:
  /// No theory, and no split into pieces.
  Form plain_form(const GamePointer& game, const State& state) {
    if (const auto known = plain_forms_.find({game, state}); known != plain_forms_.end())
      return known->second;
    BySide<FormList> options;
    for (const Side side : kSides) {
      for (const Move& move : game->rules->moves(state, side))
        options[side].push_back(plain_form(game, move.after[0]));
    }
    return plain_forms_[{game, state}] = values_.forms.of(options);
  }

  Form form_of(const Position& position) {
    Form total = Form::zero;
    position.each_state([&](Place place, const Game& /*game*/, StateView state) {
      total = values_.forms.sum(total, values_.of(position.parts[place.part].game, state));
    });
    return total;
  }

  std::string drawing(std::size_t rows, std::size_t columns, std::string_view letters) {
    std::string text;
    for (std::size_t cell = 0; cell < rows * columns; ++cell) {
      if (cell > 0 && cell % columns == 0) text += '/';
      text += random_.one_of(letters);
    }
    return text;
  }

  std::string bush(std::size_t edges, bool is_tree) {
    std::string text = "hackenbush:0-1L";
    for (std::size_t top = 2; edges > 0; --edges) {
      const std::size_t from = random_.between(top < 3 ? 0 : top - 3, top - 1);
      text += fmt::format(",{}-{}{}", from,
                          is_tree || random_.between(0, 2) > 0 ? top++ : random_.between(0, top - 1),
                          random_.one_of(std::array{"L", "R", "R", ""}));
    }
    return text;
  }

  std::string any_game(int kind) {
    switch (kind % 6) {
      case 0:
        return "domineering " + drawing(random_.between(1, 4), random_.between(2, 4), "....#");
      case 1:
        return "clobber " + drawing(random_.between(1, 3), random_.between(2, 3), "xxoo.");
      case 2:
        return "toads " + drawing(1, random_.between(3, 12), "ttff.");
      case 3:
        return bush(random_.between(1, 8), kind % 12 == 3);
      case 4:
        return fmt::format("subtraction:{},{}/{},{} {}", random_.between(1, 3), random_.between(2, 5),
                           random_.between(1, 3), random_.between(2, 5), random_.between(0, 24));
      default:
        return fmt::format("{{{}|{}||{},*}}", random_.between(3, 9), random_.between(0, 4),
                           random_.one_of(std::array{"-1", "0", "^", "-5/2"}));
    }
  }

  /// The search gets a store of its own, so that it knows no large form.
  void expect_search_to_agree(const std::string& text) {
    const Position position = reader_.position(text);
    PieceForms unknown(budget_);
    CutoffSearch search(unknown);
    CutoffSearch::Sum sum;
    position.each_state([&](Place place, const Game& /*game*/, StateView state) {
      search.add(position.parts[place.part].game, state, sum);
    });
    for (const Side side : kSides)
      ASSERT_EQ(search.wins_first(side, sum), values_.forms.wins_first(side, form_of(position))) << text;
  }

  Budget budget_{{.seconds = 0}};
  PositionReader reader_{{}, budget_};
  PieceForms values_{budget_};
  Random random_{16};
  std::map<std::pair<GamePointer, State>, Form> plain_forms_;
};

TEST_F(Partizan, TheoriesAndPiecesKeepTheValue) {
  for (int i = 0; i < cases(600) && !HasFailure(); ++i) {
    const Position position = reader_.position((i % 5 == 0 ? "left - " : "left ") + any_game(i));
    ASSERT_EQ(form_of(position), plain_form(position.parts[0].game, copy_of(position.state({}))))
        << position.text(Detail::full);
  }
}

TEST_F(Partizan, RuleFilesAreSearchedAsTheirFormsSay) {
  PositionReader reader(
      {.rules = rule_text(
           "position a: list, n\nleft move (a[1:], n + a[0]) if len(a) > 0\nright move (a[:-1], n) if len(a) "
           "> 0\n"
           "left move (a, n - 2)\nright move (a, n - k) for k in [1, 3]\nmove (a, n / 2) if n > 4")},
      budget_);
  for (int i = 0; i < cases(100) && !HasFailure(); ++i) {
    const Position position = reader.position(fmt::format("rules [{},{},1] {}", random_.between(0, 3),
                                                          random_.between(0, 3), random_.between(0, 9)));
    const GamePointer& game = position.parts[0].game;
    const Form form = plain_form(game, copy_of(position.state({})));
    for (const Side side : kSides)
      ASSERT_EQ(game->forms(values_.forms)->wins_first(side, position.state({}), Form::zero),
                values_.forms.wins_first(side, form));
  }
}

TEST_F(Partizan, OrderedMovesKeepTheWinner) {
  // A symmetry; and more moves than are sorted at once. Half of the searches run as machine code.
  const std::array<std::string_view, 2> texts{
      "position g: grid\nsymmetry mirrored(g)\nsymmetry transposed(g)\n"
      "def free(r, c, t) = all(g[y][x] != t for y, x in neighbours(g, r, c))\n"
      "left move replace(g, r, c, \"x\") for r, c in cells(g, \".\") if free(r, c, \"o\")\n"
      "right move replace(g, r, c, \"o\") for r, c in cells(g, \".\") if free(r, c, \"x\")",
      "position a, b\nleft move (a - k % 4 - 1, b) for k in 0..299\nright move (a - k / 150, b - 2) for k in "
      "0..449"};
  for (std::size_t i = 0; i < 4 && !HasFailure(); ++i) {
    Budget budget({.seconds = 0, .steps_to_interpret = i < 2 ? kNoEnd : 0});
    PositionReader reader({.rules = rule_text(texts[i % 2])}, budget);
    Forms forms(budget);
    const std::unique_ptr<FormTheory> search = reader.game("rules")->forms(forms);
    for (int round = 0; round < cases(40); ++round) {
      const std::size_t size = random_.between(1, 4);
      const Position position = reader.position(
          "rules " + (i % 2 == 0 ? drawing(3, size, ".....xo") : fmt::format("{} {}", round, 3 * size)));
      const Form form = plain_form(position.parts[0].game, copy_of(position.state({})));
      for (const Side side : kSides)
        ASSERT_EQ(search->wins_first(side, position.state({}), Form::zero),
                  values_.forms.wins_first(side, form));
    }
    plain_forms_.clear();
  }
}

TEST_F(Partizan, SearchWithCutoffsAgreesWithForms) {
  for (int i = 0; i < cases(300) && !HasFailure(); ++i) {
    std::string text = any_game(i);
    for (int more = 1 + i % 3; more > 0; --more)
      text += (more % 2 == 0 ? " - " : " + ") + any_game(static_cast<int>(random_.between(0, 11)));
    expect_search_to_agree(text + std::array{"", " + nim 2", " - 1/2", " + clobber 2x4"}[i % 4]);
  }
}

TEST_F(Partizan, DomineeringIsSearchedRightBesideAnyGame) {
  const auto theory = reader_.game("domineering")->forms(values_.forms);
  for (int i = 0; i < cases(240) && !HasFailure(); ++i) {
    // The last shape takes two words.
    const auto [rows, columns] =
        std::array<std::pair<int, int>, 6>{{{4, 4}, {5, 4}, {3, 7}, {5, 5}, {6, 5}, {9, 9}}}[i % 6];
    const Position position = reader_.position("domineering " + drawing(rows, columns,
                                                                        rows == 9             ? ".##"
                                                                        : rows * columns > 21 ? "..#"
                                                                                              : ".......#"));
    const Form form = form_of(position);
    // Beside a number that nearly cancels it, one wrong move of the count would show.
    const Form near = values_.forms.of(Plain{-values_.forms.stop(form, kSides[i / 6 % 2]).floor()});
    for (const Form beside :
         {Form::zero, near, read_value(any_game(5), values_.forms).form,
          values_.forms.sum(
              near, read_value(std::array{"*", "v", "-1/2", "+-1"}[i / 12 % 4], values_.forms).form)}) {
      for (const Side side : kSides)
        ASSERT_EQ(theory->wins_first(side, position.state({}), beside),
                  values_.forms.wins_first(side, form, beside))
            << position.text(Detail::full);
    }
  }
}

TEST_F(Partizan, DomineeringCountsNoMoreMovesThanTheValueAllows) {
  const GridBits<Bits<1>> grid(5);
  const GamePointer game = reader_.game("domineering");
  for (int i = 0; i < cases(1000) && !HasFailure(); ++i) {
    const std::string text = drawing(5, 5, i % 20 == 0 ? "....#" : ".....##");
    Bits<1> cells;
    for (unsigned cell = 0; cell < 25; ++cell)
      cells |= text[cell + cell / 5] == '.' ? Bits<1>::only(cell) : Bits<1>();
    const Form form = form_of(reader_.position("domineering " + text));
    const auto expect_lead = [&](Side side, auto counter) {
      const auto beside = [&](int lead) {
        return values_.forms.of(Plain{Integer(-in_favour_of(side, lead))});
      };
      ASSERT_TRUE(values_.forms.wins_first(side, form, beside(counter.lead(cells, true).sure - 1))) << text;
      ASSERT_FALSE(values_.forms.wins_first(opponent_of(side), form, beside(counter.lead(cells, false).sure)))
          << text;
    };
    expect_lead(Side::left, MoveCounter<Bits<1>, Side::left>(grid));
    expect_lead(Side::right, MoveCounter<Bits<1>, Side::right>(grid));
  }
}

// The moves of a heap of 3000 are found by their values, and here checked one by one.
TEST_F(Partizan, FindsAllWinningMovesOfALargeNimber) {
  for (const std::string_view other :
       {"1", "^", "v", "^*", "Tiny(2)", "Miny(2)", "{1|*2999}", "^*2500 + +-1 + +-1", "^<2>", "{*5,*2100|0}",
        "{*1200|-1||-1} + 1*1500", "{5||*1200|-1} + *1500"}) {
    for (const std::string_view heap : {"left nim 3000", "*3000", "right nim 2 3000"}) {
      const Position position = reader_.position(fmt::format("{} + {}", heap, other));
      const Verdict verdict = solve(position, {.max_moves = kAllMoves}, budget_);
      PlacedMoves expected = all_moves(position);
      std::erase_if(expected, [&](const PlacedMove& move) {
        const Position next = position.after(move);
        SplitSum sum;
        next.each_state([&](Place place, const Game& /*game*/, StateView state) {
          sum.add(values_.of(next.parts[place.part].game, state), values_.forms);
        });
        return values_.forms.wins_first(next.to_move, sum.other, sum.plain);
      });
      const auto texts_of = [&](const PlacedMoves& moves) {
        std::set<std::string> texts;
        for (const PlacedMove& move : moves) texts.insert(position.describe(move, Detail::full));
        return texts;
      };
      ASSERT_EQ(verdict.winning.total(), Integer(expected.size())) << position.text(Detail::full);
      ASSERT_EQ(texts_of(verdict.winning.listed()), texts_of(expected)) << position.text(Detail::full);
    }
  }
}

}  // namespace
}  // namespace nimber::testing

// Quotients, tame sums and the genus, against a search through the whole sum.
#include <gmock/gmock.h>

#include "exhaustive.hpp"
#include "games/heaps/heap_quotient.hpp"
#include "methods/misere/misere_solver.hpp"
#include "positions/position_reader.hpp"

namespace nimber::testing {
namespace {

class Misere : public ::testing::Test {
 protected:
  std::string random_code(int round) {
    std::string code = round % 9 == 0 ? "4." : "0.";
    for (std::size_t length = random_.between(2, 3); length > 0; --length)
      code += random_.one_of(std::string_view(round % 7 == 0 ? "0137B" : "01234567"));
    return code;
  }

  /// False if the theory does not soon cover the start.
  bool expect_on_all_below(MisereTheory& theory, const std::string& text) {
    const Position start = reader_.position(text);
    bool is_covered = false;
    limit_met_by([&] { is_covered = budget_.finishes_within(400'000, [&] { theory.winner(start); }); });
    if (!is_covered) return false;
    const Exhaustive reference(start, true);
    for (const Exhaustive::Node& node : reference.nodes()) {
      EXPECT_EQ(theory.winner(node.position), node.winner) << node.position.text(Detail::full);
      PlacedMoves expected = all_moves(node.position);
      std::erase_if(expected, [&](const PlacedMove& move) {
        return reference.at(node.position.after(move)).winner == Winner::first;
      });
      MoveTally found(kAllMoves, budget_);
      theory.add_moves(node.position, found);
      EXPECT_EQ(found.listed(), expected) << node.position.text(Detail::full);
      if (HasFailure()) break;
    }
    return true;
  }

  Budget budget_{{.seconds = 0}};
  PositionReader reader_{{}, budget_};
  Random random_{16};
};

TEST_F(Misere, QuotientsAgreeWithSearchOnAllSmallSums) {
  int covered = 0;
  for (int i = 0; i < cases(45) && !HasFailure(); ++i) {
    const std::string text = random_code(i) + (i % 3 == 0 ? " 8 + nim 4 + cram 2x3" : " 10 9 3");
    covered += expect_on_all_below(*make_quotient_sums(budget_), text) ? 1 : 0;
  }
  EXPECT_GT(covered, cases(45) / 2);
}

TEST_F(Misere, TameSumsAgreeWithSearch) {
  int tame = 0;
  for (int i = 0; i < cases(60) && !HasFailure(); ++i) {
    const std::string other = std::array{"nim 1 1", "subtraction:2,5,6 9", "bash:2..3 7 + nim 2",
                                         "wythoff 2 3", "subtraction:squares 6"}[i % 5];
    tame += expect_on_all_below(*make_tame_sums(budget_),
                                fmt::format("{} {} 4 + {}", random_code(i), random_.between(5, 9), other))
                ? 1
                : 0;
  }
  EXPECT_GT(tame, cases(60) / 4);
  EXPECT_FALSE(expect_on_all_below(*make_tame_sums(budget_), "kayles 5"));
}

// A second quotient is told of no period, and so takes in every heap.
TEST_F(Misere, PeriodsHoldFarPastTheirProofs) {
  for (const std::string_view code : {"0.77", "0.123", "0.34", "0.75", "0.152", "0.52", "0.56", "0.331"}) {
    const GamePointer game = reader_.game(code);
    if (limit_met_by([&] { budget_.finishes_within(3'000'000, [&] { game->quotient->reach(1000); }); }) ||
        !game->quotient->period())
      continue;
    const std::size_t far = game->quotient->period()->checked_to + 60;
    const Position alone = reader_.position(fmt::format("{} {} 7", code, far));
    const Position mixed = reader_.position(fmt::format("{} {} 7 + nim 0", code, far));
    const auto theory = make_quotient_sums(budget_);
    std::array tallies{MoveTally(kAllMoves, budget_), MoveTally(kAllMoves, budget_), MoveTally(2, budget_)};
    theory->add_moves(alone, tallies[0]);
    theory->add_moves(mixed, tallies[1]);
    theory->add_moves(alone, tallies[2]);
    EXPECT_EQ(theory->winner(alone), theory->winner(mixed)) << code;
    EXPECT_EQ(tallies[0].listed(), tallies[1].listed()) << code;
    EXPECT_EQ(tallies[2].total(), Integer(tallies[1].listed().size())) << code;
  }
  EXPECT_EQ(reader_.game("kayles")->quotient->period().value().length, 12);
}

TEST_F(Misere, EachDigitOfTheGenusIsTheHeapOfNimThatLoses) {
  SumSearch search(true, budget_);
  std::vector<Position> searched;
  for (int i = 0; i < cases(60) && !HasFailure(); ++i) {
    const std::string text =
        fmt::format("{} {} {}", random_code(i), random_.between(3, 12), random_.between(0, 5));
    const Position position = searched.emplace_back(reader_.position(text));
    const Genus genus = GenusSearch(budget_).of(position);
    std::string twos;
    for (std::size_t count = 0; count < genus.digits.size() + 2; ++count, twos += " 2") {
      searched.push_back(
          reader_.position(fmt::format("{} + nim {}{}", text, genus.misere_value(count), twos)));
      ASSERT_EQ(search.winner(searched.back()), Winner::second) << text << " has " << genus.text();
    }
    for (const auto& theory : {make_tame_sums(budget_), make_quotient_sums(budget_)})
      limit_met_by([&] {
        budget_.finishes_within(400'000, [&] { EXPECT_EQ(theory->genus(position), genus) << text; });
      });
  }
}

}  // namespace
}  // namespace nimber::testing

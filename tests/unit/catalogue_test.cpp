// Holds each game's theory, alone and in sums, against a search over its rules.
#include "positions/catalogue.hpp"

#include <absl/strings/str_replace.h>
#include <gmock/gmock.h>

#include "exhaustive.hpp"
#include "play/match.hpp"
#include "positions/position_reader.hpp"
#include "row_game.hpp"
#include "solver/solve.hpp"
#include "solver/table.hpp"

namespace nimber::testing {
namespace {

std::vector<std::string> texts_after(const Position& position, const PlacedMoves& moves) {
  std::vector<std::string> texts;
  texts.reserve(moves.size());
  for (const PlacedMove& move : moves) texts.push_back(position.text_after(move, Detail::full));
  return texts;
}

std::vector<std::string> moves_to(Winner winner, const Position& position, const Exhaustive& reference) {
  PlacedMoves moves = all_moves(position);
  std::erase_if(moves,
                [&](const PlacedMove& move) { return reference.at(position.after(move)).winner != winner; });
  return texts_after(position, moves);
}

class Theory : public ::testing::Test {
 protected:
  void expect_verdict(const Position& position, bool misere, const Exhaustive& reference) {
    const std::string text = position.text(Detail::full);
    SCOPED_TRACE(text + (misere ? " --misere" : ""));
    const Exhaustive::Node& node = reference.at(position);
    // The last part that tells the players apart may be gone.
    Position typed = reader_.position(text);
    typed.names_side = position.is_partizan();
    ASSERT_EQ(typed.text(Detail::full), text);
    const Question question{.misere = misere, .max_moves = kAllMoves};
    const Verdict verdict = solve(typed, question, budget_);

    ASSERT_EQ(verdict.winner, node.winner);
    const std::vector<std::string> expected = moves_to(Winner::second, position, reference);
    const std::vector<std::string> listed = texts_after(typed, verdict.winning.listed());
    ASSERT_EQ(verdict.winning.total(), Integer(expected.size()));
    if (!verdict.can_cycle()) {
      ASSERT_EQ(listed, expected);
    }
    ASSERT_THAT(listed, ::testing::UnorderedElementsAreArray(expected));
    if (verdict.drawing && verdict.winner == Winner::draw) {
      ASSERT_EQ(texts_after(typed, verdict.drawing->listed()), moves_to(Winner::draw, position, reference));
    }
    if (verdict.length) {
      ASSERT_EQ(*verdict.length, node.length);
    }
    if (node.value && !misere && position.parts[0].game->traits().quantity == Quantity::value &&
        !position.is_partizan()) {
      ASSERT_EQ(verdict.value, Integer(*node.value));
    }
    if (verdict.partizan && verdict.partizan->outcome) {
      const char outcome = *verdict.partizan->outcome;
      ASSERT_EQ(outcome == 'N' || outcome == name_of(position.to_move)[0], node.winner == Winner::first);
    }
    ASSERT_NE(explain(typed, question, verdict, budget_), "");
    ASSERT_EQ(solve(typed, {.misere = misere, .ask = Ask::winner}, budget_).winner, node.winner);
    ASSERT_EQ(solve(typed, {.misere = misere, .max_moves = 1}, budget_).winning.total(),
              Integer(expected.size()));
  }

  /// Follows the solver's advice against the longest defence. That must end, and in a win.
  void expect_advice_to_win(Position position, bool misere, const Exhaustive& reference) {
    for (std::size_t turn = 0; turn <= reference.nodes().size(); ++turn) {
      const Advice advice = advise(position, misere, budget_);
      if (!advice.move) return;
      position = position.after(*advice.move);
      ASSERT_EQ(reference.at(position).winner, Winner::second) << position.text(Detail::full);
      const PlacedMoves replies = all_moves(position);
      if (replies.empty()) return;
      position = position.after(std::ranges::max(
          replies, {}, [&](const PlacedMove& move) { return reference.at(position.after(move)).length; }));
    }
    FAIL() << "play goes on for ever from " << position.text(Detail::full);
  }

  /// Checks the position, and about `count` of those that play can reach.
  void expect_all_below(const std::string& text, std::size_t count) {
    for (const bool misere : {false, true}) {
      const Exhaustive reference(reader_.position(text), misere);
      for (std::size_t i = 0; i < reference.nodes().size() && !HasFailure();
           i += reference.nodes().size() / count + 1) {
        expect_verdict(reference.nodes()[i].position, misere, reference);
      }
      const Exhaustive::Node& start = reference.nodes()[0];
      if (start.winner == Winner::first) expect_advice_to_win(start.position, misere, reference);
    }
  }

  std::string random_edges(std::size_t vertices, std::size_t count) {
    std::vector<std::string> edges{fmt::format("0-{}", vertices - 1)};
    while (edges.size() < count) {
      edges.push_back(
          fmt::format("{}-{}", random_.between(0, vertices - 1), random_.between(0, vertices - 1)));
    }
    return fmt::format("{}", fmt::join(edges, ","));
  }

  Budget budget_{{.seconds = 0}};
  bool is_partizan_ = false;
  PositionReader reader_{{.own_game = [this](Budget& /*budget*/) { return make_row_game(is_partizan_); }},
                         budget_};
  Random random_{1};
};

TEST_F(Theory, HoldsForEveryGameInTheCatalogue) {
  for (const CatalogueEntry& entry : catalogue()) {
    ASSERT_FALSE(entry.examples.empty()) << entry.form;
    const bool is_core =
        entry.name == "nim" || entry.name == "bash" || entry.name == "wythoff" || entry.name == "purchase";
    for (const std::string_view example : entry.examples)
      expect_all_below(std::string(example), is_core && !kTriesAShare ? SIZE_MAX : cases(150));
  }
}

TEST_F(Theory, HoldsForRandomSums) {
  std::vector<std::string> parts;
  for (const CatalogueEntry& entry : catalogue()) {
    for (const std::string_view example : entry.examples) {
      Position position = reader_.position(example);
      if (position.parts[0].game->traits().quantity != Quantity::value) continue;
      // Play on at random until the position is small enough to be searched in a sum.
      while (Exhaustive(position, false).nodes().size() > 30 && !all_moves(position).empty() &&
             !position.parts[0].game->cycles) {
        position = position.after(random_.one_of(all_moves(position)));
      }
      position.to_move = Side::left;  // The turn belongs to the whole sum.
      parts.push_back(position.text(Detail::full));
    }
  }
  for (int i = 0; i < cases(100) && !HasFailure(); ++i) {
    expect_all_below(random_.one_of(parts) + " + " + random_.one_of(parts) + (i % 4 == 0 ? " + nim 2" : ""),
                     6);
  }
}

TEST_F(Theory, HoldsForRandomPurchases) {
  for (int i = 0; i < cases(400) && !HasFailure(); ++i) {
    std::vector<std::size_t> prices(random_.between(1, 8));
    for (std::size_t& price : prices) price = random_.between(0, 5);
    expect_all_below(fmt::format("purchase:{} {} {}", fmt::join(prices, ","), random_.between(0, 12),
                                 random_.between(0, 12)),
                     4);
  }
}

TEST_F(Theory, HoldsForPurchasesInSumsAndDifferences) {
  for (int i = 0; i < cases(60) && !HasFailure(); ++i) {
    const auto purchase = [&] {
      return fmt::format("purchase:{},{},{} {} {}", random_.between(0, 3), random_.between(1, 3),
                         random_.between(1, 3), random_.between(0, 6), random_.between(0, 6));
    };
    const std::string other = std::array{"+ nim 2", "- domineering 2x2", "- nim 1"}[i % 3];
    expect_all_below(fmt::format("{}{} {}", i % 2 == 0 ? "right " : "", purchase(),
                                 i % 4 == 3 ? "- " + purchase() : other),
                     8);
  }
}

TEST_F(Theory, HoldsForRandomGraphsWithCycles) {
  for (int i = 0; i < cases(300) && !HasFailure(); ++i) {
    const std::size_t vertices = random_.between(2, 8);
    const std::string graph = "graph:" + random_edges(vertices, random_.between(1, 2 * vertices));
    expect_all_below(fmt::format("{} 0 {}", graph, std::array{"", "0", "0 + nim 2"}[i % 3]), 10);
  }
}

TEST_F(Theory, HoldsForRandomHackenbushGraphs) {
  for (int i = 0; i < cases(150) && !HasFailure(); ++i) {
    std::string edges = "0-1";
    std::size_t vertices = 2;
    for (std::size_t edge = random_.between(1, 7); edge > 0; --edge) {
      const std::size_t from = random_.between(0, vertices - 1);
      edges += fmt::format(",{}-{}", from,
                           random_.between(0, 1) == 0 ? vertices++ : random_.between(0, vertices - 1));
    }
    expect_all_below("hackenbush:" + edges + (i % 2 == 0 ? "" : " + nim 3"), 5);
  }
}

// Too large to search, so each cut is held against the value of what it leaves.
TEST_F(Theory, FindsEveryCutInLargerHackenbushGraphs) {
  for (int i = 0; i < cases(400) && !HasFailure(); ++i) {
    const std::size_t vertices = random_.between(2, 40);
    std::vector<std::string> edges;
    for (std::size_t top = 1; top < vertices; ++top)
      edges.push_back(
          fmt::format("{}-{}", top - random_.between(1, std::min<std::size_t>(top, 1 + i % 3)), top));
    const std::string extra = random_edges(vertices, random_.between(1, 6));
    const Position position = reader_.position(
        fmt::format("hackenbush:{},{} {}", fmt::join(edges, ","), extra, random_.between(0, vertices - 1)));
    ValueTheory& theory = *position.game({}).values;
    std::map<Integer, PlacedMoves> moves_to_value;
    for (const PlacedMove& move : all_moves(position))
      moves_to_value[theory.value_after(move.move)].push_back(move);
    for (int target = 0; target < 48; ++target) {
      MoveTally found(kAllMoves, budget_);
      theory.find_moves(position.state({}), target, found);
      ASSERT_EQ(found.listed(), moves_to_value[target]) << position.text(Detail::full) << " to " << target;
    }
  }
}

TEST_F(Theory, HoldsForMiserePlayOnOneHeap) {
  for (int i = 0; i < cases(60) && !HasFailure(); ++i) {
    std::string game = "0.";
    for (std::size_t length = random_.between(1, 12); length > 0; --length)
      game += random_.one_of(std::string(i % 2 == 0 ? "003" : "00123"));
    const Exhaustive reference(reader_.position(game + " 400"), true);
    for (std::size_t node = 0; node < reference.nodes().size() && !HasFailure(); node += 7)
      expect_verdict(reference.nodes()[node].position, true, reference);
  }
}

TEST_F(Theory, RecognisesFiltersOnTheTake) {
  for (int i = 0; i < cases(200) && !HasFailure(); ++i) {
    const std::string take = i % 2 == 0 ? "k" : "(n - k)";
    const auto number = [&] { return random_.between(0, 12); };
    const auto test = [&] {
      return random_.one_of(std::array{fmt::format("{} != {}", take, number()),
                                       fmt::format("{} not in [{}, {}]", take, number(), number()),
                                       fmt::format("3 * {} > {}", take, number()),
                                       fmt::format("not {} < {} <= {}", number(), take, number()),
                                       fmt::format("{} in {}..{}", take, number(), number()),
                                       fmt::format("{} - 2 * {} >= 0", number(), take)});
    };
    const std::string moves =
        fmt::format("{} if ({} {} {})", i % 2 == 0 ? "n - k for k in 1..n" : "k for k in 0..n-1", test(),
                    i % 4 < 2 ? "and" : "or", test());
    PositionReader recognised({.rules = rule_text(moves, "", RuleSource::Form::moves)}, budget_);
    PositionReader searched({.rules = rule_text(moves + " if n * n >= 0", "", RuleSource::Form::moves)},
                            budget_);
    const GamePointer game = recognised.game("");
    ASSERT_TRUE(game->period || (game->sequence && has_period_theorem(game->sequence->rule()))) << moves;
    ASSERT_EQ(Table(game, {0, 300}, budget_).codes(), Table(searched.game(""), {0, 300}, budget_).codes())
        << moves;
  }
}

TEST_F(Theory, HoldsForRandomCodes) {
  const std::string digits = "0123456701234567889ABCDEFGNV";
  for (int i = 0; i < cases(120) && !HasFailure(); ++i) {
    std::string code = std::array{"0.", "0.", "4.", "4!.", "8."}[i % 5];
    for (std::size_t length = random_.between(1, 3); length > 0; --length) code += random_.one_of(digits);
    if (i % 7 == 0) code += fmt::format("[{}]", random_.one_of(digits));
    expect_all_below(code + " 11", 8);
  }
}

TEST_F(Theory, HoldsForStatesOfAnyLengthAndForBothSides) {
  for (int i = 0; i < cases(120) && !HasFailure(); ++i) {
    is_partizan_ = i % 2 == 1;
    reader_.forget_games();
    std::vector<std::size_t> row(random_.between(2, 14));
    for (std::size_t& number : row) number = random_.between(0, 9) == 0 ? 0 : random_.between(1, 2);
    expect_all_below(
        fmt::format("{}rules {}{}", i % 4 == 1 ? "right " : "", fmt::join(row, " "),
                    std::array{"", " + nim 2", " + rules 1 2 2 1", " + graph:0-1,1-0,1-2 0"}[i / 4 % 4]),
        5);
  }
}

TEST_F(Theory, KnowsWhoseMoveItIs) {
  is_partizan_ = true;
  const Position position = reader_.position("rules 1 1");
  const Verdict verdict = solve(position, {}, budget_);
  EXPECT_THAT(texts_after(position, verdict.winning.listed()), ::testing::ElementsAre("right rules []"));
  EXPECT_EQ(solve(reader_.position("right rules 1 1"), {}, budget_).winner, Winner::second);
  EXPECT_EQ(solve(reader_.position("right nim 3"), {}, budget_).partizan.value().canonical, "*3");
}

TEST_F(Theory, IsSharedByAllSpellingsOfAGame) {
  const auto are_one = [&](const char* a, const char* b) {
    return reader_.game(a)->values == reader_.game(b)->values;
  };
  EXPECT_TRUE(are_one("kayles", ".770"));
  EXPECT_TRUE(are_one("bash:3", "subtraction:3,1,2"));
  EXPECT_TRUE(are_one("wythoff", "WYTHOFF:1"));
  EXPECT_TRUE(are_one("graph:0-1,1-10", "graph:0-1,1-1e1"));
  EXPECT_FALSE(are_one("kayles", "0.07"));
  EXPECT_FALSE(are_one("bash:3", "bash:2..3"));
  EXPECT_FALSE(are_one("graph:0-1", "hackenbush:0-1"));
  EXPECT_FALSE(are_one("hackenbush:0-1", "hackenbush:2-3,0-1"));
  EXPECT_EQ(reader_.position("kayles 1 + .77 2").text(Detail::full), "kayles 1 + 0.77 2");
  EXPECT_EQ(solve(reader_.position("nim 1e30 + NIM 1e30"), {.misere = true}, budget_).winner, Winner::second);
}

TEST_F(Theory, FillsTablesAsItSolvesTheirCells) {
  for (const CatalogueEntry& entry : catalogue()) {
    for (const std::string_view example : entry.examples) {
      const std::string name(example.substr(0, example.find(' ')));
      const GamePointer game = reader_.game(name);
      if (game->notation->axes() == 0 || game->cycles) continue;
      for (const bool misere : {false, true}) {
        Table table(game, {2, entry.is_drawn || name == "corners" || name == "clobber" ? 3 : 13, misere},
                    budget_);
        std::vector<std::vector<std::int64_t>> losing;
        table.each_run([&](Coordinates first, CellRun cells) {
          std::vector<std::int64_t> at(first.begin(), first.end());
          for (const Cell cell : cells) {
            const std::string text = fmt::format("{} {}", name, fmt::join(at, " "));
            const Verdict verdict = solve(reader_.position(text), {.misere = misere}, budget_);
            EXPECT_EQ(cell.winner(), verdict.winner) << text;
            if (cell.quantity == Quantity::value) {
              EXPECT_EQ(Integer(cell.code), verdict.value) << text;
            }
            if (verdict.winner == Winner::second) losing.push_back(at);
            ++at.back();
          }
        });
        std::vector<std::vector<std::int64_t>> listed;
        table.each_losing([&](Coordinates at) { listed.emplace_back(at.begin(), at.end()); });
        EXPECT_EQ(listed, losing) << name;
      }
    }
  }
}

/// The words must give the move as they are shown, and so must the key, which is English.
void expect_to_read_back(const Position& position, const PlacedMove& move, Budget& budget) {
  for (const Language language : {Language::english, Language::chinese}) {
    const Locale::Scope locale({language});
    const std::string words = position.describe(move, Detail::full);
    SCOPED_TRACE(position.text(Detail::full) + ": " + words);
    EXPECT_EQ(read_move(position, words, budget), move);
    EXPECT_EQ(read_move(position, move_key(position, move), budget), move);
    if (language == Language::english) continue;
    EXPECT_NE(words, move_key(position, move));
    const std::string packed = absl::StrReplaceAll(words, {{" ", ""}, {",", "，"}, {"(", "（"}, {")", "）"}});
    EXPECT_EQ(read_move(position, packed + "。", budget), move);
  }
}

TEST_F(Theory, ReadsBackEveryMoveAsItIsDescribed) {
  std::vector<std::string> texts{"nim 1 + {2|-1/2} + *2"};
  for (const CatalogueEntry& entry : catalogue()) {
    texts.emplace_back(entry.examples[0]);
    if (entry.name != "purchase") texts.push_back(texts.back() + " + nim 2");
  }
  texts.insert(texts.end(), {"cram 1x3 2x2", "toads t.f t.f", "wythoff:2 3 4", "moore:3 2 3 2", "0.F8 7 5"});
  for (const std::string& text : texts) {
    const Position position = reader_.position(text);
    for (const PlacedMove& move : all_moves(position)) expect_to_read_back(position, move, budget_);
  }
}

TEST_F(Theory, ReadsBackTheMovesOfRuleFiles) {
  for (const auto& [rules, text] : std::vector<std::pair<const char*, const char*>>{
           {"position a, b\nmove (a - 1, b)\nsplit [(a, b - 2), (0, 1)]", "rules 1 2 2 3"},
           {"position n\nmove n - k gain 1 - 2 * k for k in 1..2", "rules 5"},
           {"position a: list\nmove a[:i] + a[i + 1:] for i in indices(a)", "rules [1,2,3] [4,5] + nim 2"},
           {"position s: string\nmove s[:i] + s[i + 1:] for i in indices(s)", "rules ab好"}}) {
    PositionReader reader({.rules = rule_text(rules)}, budget_);
    const Position position = reader.position(text);
    for (const PlacedMove& move : all_moves(position)) expect_to_read_back(position, move, budget_);
  }
}

TEST_F(Theory, ReadsOwnWordsBesideAHugeHeap) {
  const Position position = reader_.position("nim 1e30 + {2|-1/2}");
  EXPECT_EQ(read_move(position, "in part 2, move to 2", budget_).place.part, 1);
  const Locale::Scope locale({Language::chinese});
  EXPECT_EQ(read_move(position, "在第2部分，走到2", budget_).place.part, 1);
}

TEST_F(Theory, ReadsChineseByWhatItNamesAndBareNumbersAsInEnglish) {
  const Locale::Scope locale({Language::chinese});
  const auto after = [&](const char* text, const char* words) {
    const Position position = reader_.position(text);
    return position.text_after(read_move(position, words, budget_), Detail::full);
  };
  EXPECT_EQ(after("nim 3 4", "2 1"), "nim 1 4");
  EXPECT_EQ(after("nim 3 4", "第2堆取1"), "nim 3 3");
  EXPECT_EQ(after("nim 3 4", "取１个，从第２堆"), "nim 3 3");
  EXPECT_EQ(after("nim 3 4", "取 4"), "nim 3 0");
  // Neither may be taken for the start of a move in the heap of that number.
  EXPECT_THROW(after("nim 1 1", "取 2"), InputError);
  EXPECT_THROW(after("subtraction:2 5", "取 1"), InputError);
}

TEST_F(Theory, ReadsMovesThatNoListReaches) {
  for (const auto& [text, words] : std::vector<std::pair<const char*, const char*>>{
           {"nim 1e30 1e30", "take 999999999999 from heap 2"},
           {"kayles 1e9", "take 2 from heap 1 and split the rest into 400000000 and 599999998"},
           {"wythoff:5 1e9 1e9", "take 700000 from heap 1 and 700003 from heap 2"},
           {"fibonacci 1e9", "take 900000"},
           {"moore:2 1e9 1e9 1e9", "take 500000 from heap 2 and 700000 from heap 3"},
           {"nim 1e6 + staircase 1e9 1e9", "in part 2, move 800000 from step 2 to step 1"}}) {
    const Position position = reader_.position(text);
    const PlacedMove move = read_move(position, words, budget_);
    EXPECT_EQ(position.describe(move, Detail::full), words);
    expect_to_read_back(position, move, budget_);
  }
}

TEST_F(Theory, ReadsOnlyLegalMovesFromAnyNumbers) {
  PositionReader grids({.rules = rule_text("position a, b\nmove (a - 1, b)\nsplit [(a, b - 2), (0, 1)]")},
                       budget_);
  std::vector<Position> positions{grids.position("rules 1 2 2 3")};
  for (const CatalogueEntry& entry : catalogue())
    positions.push_back(reader_.position(entry.examples.back()));
  std::size_t played = 0;
  for (const Position& position : positions) {
    const PlacedMoves legal = all_moves(position);
    for (int i = 0; i < 100; ++i) {
      std::vector<std::size_t> numbers(random_.between(1, i % 2 == 0 ? 2 : 7));
      for (std::size_t& number : numbers) number = random_.between(0, 3);
      try {
        EXPECT_THAT(legal, ::testing::Contains(
                               read_move(position, fmt::to_string(fmt::join(numbers, " ")), budget_)));
        ++played;
      } catch (const InputError& refusal) {
        EXPECT_STRNE(refusal.what(), "");
      }
    }
  }
  EXPECT_GT(played, 50);
}

}  // namespace
}  // namespace nimber::testing

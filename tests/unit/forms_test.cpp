// Canonical forms against plain play of the games that they stand for.
#include <gmock/gmock.h>

#include <map>

#include "cases.hpp"
#include "core/text.hpp"
#include "values/partizan/spelling.hpp"
#include "values/partizan/thermograph.hpp"

namespace nimber::testing {
namespace {

class Values : public ::testing::Test {
 protected:
  struct Tree {
    BySide<std::vector<std::size_t>> options;
    Form form;
  };

  /// Each has earlier ones as its options.
  void grow_trees(std::size_t count, std::size_t most_options, bool all_small) {
    trees_ = {{{}, Form::zero}};
    wins_.clear();
    while (trees_.size() < count) {
      Tree tree;
      BySide<FormList> forms;
      for (const Side side : kSides) {
        for (std::size_t left = random_.between(all_small ? 1 : 0, most_options); left > 0; --left) {
          tree.options[side].push_back(random_.between(0, trees_.size() - 1));
          forms[side].push_back(trees_[tree.options[side].back()].form);
        }
      }
      tree.form = forms_.of(forms);
      trees_.push_back(tree);
    }
  }

  /// By the trees alone.
  bool wins_first(Side side, std::vector<std::size_t> sum) {
    std::ranges::sort(sum);
    if (const auto known = wins_.find({side, sum}); known != wins_.end()) return known->second;
    bool wins = false;
    for (std::size_t i = 0; i < sum.size(); ++i) {
      for (const std::size_t option : trees_[sum[i]].options[side]) {
        std::vector<std::size_t> next = sum;
        next[i] = option;
        wins = wins || !wins_first(opponent_of(side), next);
      }
    }
    return wins_[{side, sum}] = wins;
  }

  void for_random_games(int rounds, absl::FunctionRef<void(std::size_t, std::size_t, std::size_t)> check) {
    for (int round = 0; round < cases(rounds) && !HasFailure(); ++round) {
      grow_trees(30, 1 + round % 3, round % 4 == 0);
      for (int i = 0; i < 30; ++i)
        check(random_.between(0, 29), random_.between(0, 29), random_.between(0, 14));
    }
  }

  Form read(std::string_view text) { return read_value(text, forms_).form; }
  std::string written(Form form) { return write_form(form, forms_); }
  Form nimber(const Integer& star) { return forms_.of(Plain{.star = star}); }

  /// The stop, with each move taxed, by the definition of cooling.
  Dyadic cooled_stop(Form game, Side side, const Dyadic& tax) {
    const Thermograph& graph = thermographs_.of(game);
    if (tax >= graph.temperature) return graph.mean;
    return scaffold(game, side, tax);
  }
  Dyadic scaffold(Form game, Side side, const Dyadic& tax) {
    std::optional<Dyadic> best;
    for (const Form option : forms_.options(game, side)) {
      const Dyadic own = in_favour_of(side, cooled_stop(option, opponent_of(side), tax)) - tax;
      best = std::max(own, best.value_or(own));
    }
    return in_favour_of(side, best.value());
  }

  Budget budget_{{.seconds = 0}};
  Forms forms_{budget_};
  Thermographs thermographs_{forms_};
  Random random_{16};
  std::vector<Tree> trees_;
  std::map<std::pair<Side, std::vector<std::size_t>>, bool> wins_;
};

TEST_F(Values, HaveTheOutcomesOfPlainPlayAloneAndInSums) {
  for_random_games(60, [&](std::size_t a, std::size_t b, std::size_t c) {
    const Form pair = forms_.sum(trees_[a].form, trees_[b].form);
    for (const Side side : kSides) {
      ASSERT_EQ(forms_.wins_first(side, trees_[a].form), wins_first(side, {a}));
      ASSERT_EQ(forms_.wins_first(side, trees_[a].form, trees_[b].form), wins_first(side, {a, b}));
      ASSERT_EQ(forms_.wins_first(side, forms_.sum(pair, trees_[c].form)), wins_first(side, {a, b, c}));
    }
  });
}

TEST_F(Values, FormAGroupInWhichEqualGamesHaveOneHandle) {
  for_random_games(60, [&](std::size_t i, std::size_t j, std::size_t k) {
    const Form a = trees_[i].form;
    const Form b = trees_[j].form;
    const Form c = trees_[k].form;
    ASSERT_EQ(forms_.is_at_most(a, b) && forms_.is_at_most(b, a), a == b);
    ASSERT_EQ(forms_.sum(forms_.sum(a, b), c), forms_.sum(a, forms_.sum(b, c)));
    ASSERT_EQ(forms_.sum(forms_.sum(a, c), forms_.negative(a)), c);
    // A store of its own has other handles, and so adds in another order.
    Forms other(budget_);
    const Form second = read_value(written(b), other).form;
    ASSERT_EQ(write_form(other.sum(second, read_value(written(a), other).form), other),
              written(forms_.sum(a, b)));
    BySide<FormList> difference;
    for (const Side side : kSides) {
      for (const Form option : forms_.options(a, side)) {
        difference[side].push_back(forms_.sum(option, forms_.negative(a)));
        difference[opponent_of(side)].push_back(forms_.sum(a, forms_.negative(option)));
      }
    }
    ASSERT_EQ(forms_.of(difference), Form::zero);
  });
}

TEST_F(Values, AreReadAsTheyAreWritten) {
  for_random_games(80, [&](std::size_t a, std::size_t b, std::size_t /*c*/) {
    const Form sum = forms_.sum(trees_[a].form, trees_[b].form);
    for (const Form form : {trees_[a].form, sum, forms_.of({{sum}, {forms_.negative(sum)}})}) {
      const TypedValue again = read_value(written(form), forms_);
      ASSERT_EQ(again.form, form) << written(form);
      ASSERT_FALSE(again.options) << written(form);
    }
  });
  for (const std::string_view ups : {"", "^", "vv", "^5", "^[2]", "v[4]", "^<2>", "v<3>"}) {
    for (const std::string_view star : {"", "*", "*2", "*3", "*7"}) {
      const std::string text = fmt::format("-3/4{}{}", ups, star);
      EXPECT_EQ(written(read(text)), text);
    }
  }
}

TEST_F(Values, CoolAsTheDefinitionSays) {
  for_random_games(60, [&](std::size_t a, std::size_t b, std::size_t /*c*/) {
    const Form sum = forms_.sum(trees_[a].form, trees_[b].form);
    const Thermograph& graph = thermographs_.of(sum);
    ASSERT_EQ(graph.mean, thermographs_.of(trees_[a].form).mean + thermographs_.of(trees_[b].form).mean);
    if (graph.temperature < Dyadic()) return;
    for (const Side side : kSides) {
      ASSERT_EQ(scaffold(sum, side, graph.temperature), graph.mean);
      ASSERT_EQ(in_favour_of(side, graph.walls[side][0].value), forms_.stop(sum, side));
      for (const auto& [tax, value, fall] : graph.walls[side])
        ASSERT_EQ(scaffold(sum, side, tax), in_favour_of(side, value));
    }
    const Dyadic less = graph.temperature - Dyadic(1, 20);
    ASSERT_TRUE(less < Dyadic() || scaffold(sum, Side::left, less) > scaffold(sum, Side::right, less));
  });
}

// Many ups or stars take short cuts, and a few at a time do not.
TEST_F(Values, TakeLargeNimbersAndUpsAsTheyTakeSmallOnes) {
  for_random_games(12, [&](std::size_t a, std::size_t b, std::size_t star) {
    const Form game = trees_[a].form;
    const Plain ten_ups{.ups = b % 2 == 0 ? 10 : -10};
    ASSERT_EQ(forms_.sum(game, forms_.of(ten_ups + ten_ups)),
              forms_.sum(forms_.sum(game, forms_.of(ten_ups)), forms_.of(ten_ups)));
    ASSERT_EQ(forms_.sum(game, nimber(16 + star)), forms_.sum(forms_.sum(game, nimber(star)), nimber(16)));

    // Beside the tree of a nimber, with the game's own stars moved far up.
    const std::size_t first = trees_.size();
    for (std::size_t heap = 0; heap < 48; ++heap) {
      std::vector<std::size_t> lower(heap);
      std::iota(lower.begin(), lower.end(), first);
      trees_.push_back({{lower, lower}, nimber(heap)});
    }
    const std::size_t near = first + 32 + b % 8;
    trees_.push_back(
        {{{a, near}, {first + 33, b}}, forms_.of({{game, trees_[near].form}, {nimber(33), trees_[b].form}})});
    for (const Side side : kSides)
      ASSERT_EQ(forms_.wins_first(side, trees_.back().form, nimber(30 + star)),
                wins_first(side, {trees_.size() - 1, first + 30 + star}));
  });
}

TEST_F(Values, AreExactAtAnySize) {
  const std::string huge = "1" + std::string(40, '0');
  const std::string tiny = "1/" + power(2, 200).to_string();
  EXPECT_EQ(written(read("{1e40|}")), "1" + std::string(39, '0') + "1");
  EXPECT_EQ(written(read("{0|" + tiny + "}")), "1/" + power(2, 201).to_string());
  EXPECT_EQ(written(read("{-1e40|-" + tiny + "}")), "-1");
  EXPECT_EQ(written(read("{0|*1e40}")), "^*1" + std::string(39, '0') + "1");
  EXPECT_EQ(written(read("{2|0} + *1e40")), fmt::format("{{2*{0}|*{0}}}", huge));
  EXPECT_EQ(written(read("{2|0} + ^1e40 + v1e40")), "{2|0}");
  EXPECT_EQ(written(read("{3*1e40|*1e40} + {1*1e40|*1e40} + *")), written(read("{3|0} + {1|0} + *")));
  EXPECT_EQ(thermographs_.of(read("{1e40|-1e40}")).temperature.text(), huge);
  EXPECT_THROW(read("Tiny(2) + *1e40"), LimitError);
}

// The right sides are from CGSuite's tests.
TEST_F(Values, AreSpelledAsInCGSuite) {
  const std::vector<std::pair<std::string_view, std::string_view>> rows{
      {"{0|^*5}", "^^*4"},
      {"^^^^^^+vvv*+^19*3+v14", "^8*2"},
      {"{3|||2||1|0,*||||-1/2}", "{3|||2||1|0,*||||-1/2}"},
      {"+-{1,1+*}", "+-{1,1*}"},
      {"3+-1", "{4|2}"},
      {"+-1+-2+-3+-4", "+-{10|8||6|4|||4|2||0|-2}"},
      {"{0||0|-3/2}", "Tiny(3/2)"},
      {"{0|||0||-1|-2}", "Tiny({2|1})"},
      {"{5||3|1|||0||||0}", "Miny({5||3|1})"},
      {"{0|v*}", "^<2>"},
      {"{0,*|v}", "^<2>*"},
      {"{0,^*|0}", "^[2]*"},
      {"{0|*||*|||*||||*}", "^[4]"},
      {"{0||0|v*}", "{0|^<2>}"},
      {"{0||0|vvv}", "{0||0|v3}"}};
  for (const auto& [typed, spelled] : rows) EXPECT_EQ(written(read(typed)), spelled);
}

}  // namespace
}  // namespace nimber::testing

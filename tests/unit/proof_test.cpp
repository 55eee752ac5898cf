// The translation of rules against the interpreter, and proofs against the plain search.
#include <gtest/gtest.h>

#include "cases.hpp"
#include "compiled.hpp"
#include "games/user/rule_game.hpp"
#include "language/front/compiler.hpp"
#include "laws/compiled_formula.hpp"
#include "laws/proof/census.hpp"
#include "laws/proof/proved_cells.hpp"
#include "methods/proofs/automaton_rules.hpp"
#include "random_linear.hpp"
#include "solver/solve.hpp"

namespace nimber::automata {
namespace {

using nimber::testing::cases;
using nimber::testing::Random;
using nimber::testing::RandomLinear;

TEST(Proofs, ExpressionsMeanWhatTheInterpreterSays) {
  constexpr int kLift = 1000;
  RandomLinear random(1);
  const Layout layout({{"a", "b"}});
  int compared = 0;
  for (int i = 0; i < cases(500); ++i) {
    const std::string text = fmt::format("{} + {}", random.filled("N", 1 + i % 2), kLift);
    SCOPED_TRACE(text);
    Budget budget({.seconds = 0});
    CompiledFormula formula(text, layout.vocabulary, budget);
    Arithmetic binary(Numeration::binary(), budget);
    const FormulaClaim said =
        claim_of(compile_formula(rule_text(text, "f", RuleSource::Form::formula), layout.vocabulary, budget),
                 true, layout, budget);
    std::optional<Members> values;
    Automaton fails = binary.of(Claim::truth(false));
    if (!budget.finishes_within(5'000'000, [&] {
          for (const Hazard& hazard : said.hazards) fails = binary.either(fails, binary.of(hazard.where));
          fails = Arithmetic::both(fails, binary.everything(layout.tracks()));
          const Automaton all =
              Arithmetic::both(binary.of(said.claim), binary.everything({0, 2, layout.value_track()}));
          values.emplace(binary.difference(all, fails), layout.tracks(), binary.numeration, budget);
        }))
      continue;
    ++compared;
    Words at(2);
    do {
      const Numbers point{at[0] * (at[0] > 8 ? 13 : 1), at[1]};
      const std::optional<Word> value = formula.number_at(words_in(point));
      ASSERT_EQ(binary.contains(fails, point), !value) << point[0] << ", " << point[1];
      ASSERT_EQ(values->with(point, 2).listed,
                value >= 0 ? std::vector<Numbers>{{*value}} : std::vector<Numbers>())
          << point[0] << ", " << point[1];
    } while (next_point(at, Words{12, 9}));
  }
  EXPECT_GT(compared, cases(500) * 9 / 10);
}

/// The search and its winning moves, on positions in and beyond the censuses of most proofs.
void expect_search_to_agree(const GamePointer& game, const Proof& proof, Random& random, Budget& budget) {
  const Layout& layout = proof.rules->layout;
  ProvedCells cells(proof);
  for (int i = 0; i < 60; ++i) {
    Numbers point;
    for (const bool is_number : layout.is_number)
      point.emplace_back(random.between(0, !is_number ? 2 : random.between(0, 1) == 0 ? 3 : 70));
    const std::optional<State> state = layout.state_if_any(point);
    ASSERT_EQ(proof.rules->contains(proof.rules->positions, point), state && game->rules->exists(*state));
    if (!state || !game->rules->exists(*state)) continue;
    SCOPED_TRACE(point_in_words(layout, point));
    const Verdict verdict =
        solve(Position::of_one(game, *state), {.misere = proof.topic.misere, .max_moves = kAllMoves}, budget);
    ASSERT_FALSE(verdict.can_cycle());
    ASSERT_EQ(cells.cell_at(point),
              proof.topic.is_value() ? verdict.value.value() : Cell::of(verdict.winner).code);
    std::set<State> searched;
    std::set<State> proved;
    for (const PlacedMove& move : verdict.winning.listed()) searched.insert(move.move.after[0]);
    const Members::Found found = cells.moves_from(point, 0, kAllMoves);
    for (const Numbers& after : found.listed) proved.insert(layout.state_at(after));
    ASSERT_EQ(proved, searched);
    ASSERT_EQ(found.count, searched.size());
  }
}

TEST(Proofs, OfRandomLinearRulesAgreeWithTheSearch) {
  RandomLinear rules(2);
  Random random(3);
  int proved = 0;
  int endless = 0;
  for (int i = 0; i < cases(200); ++i) {
    const std::string text = rules.rules(i);
    SCOPED_TRACE(text);
    Budget budget({.seconds = 0, .steps_to_interpret = UINT64_MAX});
    const ProgramPointer program = nimber::testing::compiled(text, budget);
    const GamePointer game = completed(make_rule_game("rules", program, budget), budget);
    Prover prover(*game, layout_of(program, budget), budget);
    const Topic topic{i % 3 == 0 && !program->ends_in(Winner::first) ? Quantity::value : Quantity::winner,
                      i % 3 == 1};
    const Proof* proof = nullptr;
    if (!budget.finishes_within(6'000'000, [&] { proof = prover.prove(topic); })) continue;
    if (proof == nullptr) endless += prover.why_not(topic).starts_with("play may never end") ? 1 : 0;
    if (proof == nullptr) continue;
    ++proved;
    expect_search_to_agree(game, *proof, random, budget);
  }
  EXPECT_GT(proved, cases(200) / 2);
  EXPECT_GT(endless, 0);
}

TEST(Proofs, AutomataHaveTheMovesOfRandomLinearRules) {
  RandomLinear texts(5);
  for (int i = 0; i < cases(40); ++i) {
    const std::string text = texts.rules(i);
    SCOPED_TRACE(text);
    Budget budget({.seconds = 0, .steps_to_interpret = UINT64_MAX});
    const ProgramPointer program = nimber::testing::compiled(text, budget);
    const Game game = make_rule_game("rules", program, budget);
    Prover prover(game, layout_of(program, budget), budget);
    const RulesPointer rules = automaton_rules(prover);
    std::vector<State> states;
    Words at(prover.layout.axes());
    do {
      const std::optional<State> state = prover.layout.state_if_any(Numbers(at.begin(), at.end()));
      if (state && game.rules->exists(*state)) states.push_back(*state);
    } while (next_point(at, Words(at.size(), 7)));
    for (const State& state : states) {
      std::map<States, Move> own;
      for (Move& move : impartial_moves(*game.rules, state)) own.emplace(move.after, move);
      for (const State& other : states)
        ASSERT_EQ(rules->move_to(state, Side::left, {other}, budget).has_value(), own.contains({other}));
      for (const Move& move : impartial_moves(*rules, state)) {
        ASSERT_EQ(move, own.at(move.after));
        own.erase(move.after);
      }
      ASSERT_TRUE(own.empty());
    }
  }
}

TEST(Proofs, SurviveARefusalOfMemoryAtAnyPoint) {
  constexpr std::size_t kLimit = 64 << 20;
  int refused = 0;
  for (std::size_t room = 500;; room += room / 16) {
    SCOPED_TRACE(room);
    Budget budget({.seconds = 0, .bytes = kLimit, .steps_to_interpret = UINT64_MAX});
    const ProgramPointer program =
        nimber::testing::compiled("position n\nmove n - 1 if n % 13\nmove n - 2", budget);
    const GamePointer game = completed(make_rule_game("rules", program, budget), budget);
    Prover prover(*game, layout_of(program, budget), budget);
    Reservation taken(budget);
    taken.add(kLimit - static_cast<std::size_t>(budget.memory_used() * kLimit) - room);
    const Proof* proof = nullptr;
    limit_met_by([&] { proof = prover.prove({Quantity::value}); });
    taken.resize(0);
    if (proof == nullptr) {
      ASSERT_TRUE(prover.why_not({Quantity::value}).starts_with("past the memory limit"));
      ++refused;
      proof = prover.prove({Quantity::winner});
    }
    ASSERT_NE(proof, nullptr);
    Random random(4);
    expect_search_to_agree(game, *proof, random, budget);
    if (proof->topic.is_value()) break;
  }
  EXPECT_GT(refused, 20);
}

}  // namespace
}  // namespace nimber::automata

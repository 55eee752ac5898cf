#include <set>
#include "language/rewrite/rewrite.hpp"
#include "methods/misere/misere_solver.hpp"
#include "methods/partizan/partizan_solver.hpp"
#include "methods/plan.hpp"
#include "methods/proofs/position_proofs.hpp"
#include "methods/techniques.hpp"
#include "planner/tuning.hpp"
#include "solver/solve.hpp"

namespace nimber {
namespace {

void explain_sum_of_values(const Position& position, const Verdict& verdict, Explanation& out,
                           Budget& budget) {
  out.rows(position.parts.size(), [&](std::size_t i) {
    const auto& [game, states] = position.parts[i];
    if (position.parts.size() > 1)
      out.say("Part {}, {}:", i + 1, game->notation->write(states, Detail::brief));
    game->values->explain(states, *game->notation, out);
    out.line("");
  });
  std::pmr::vector<Integer> values(&budget);
  position.each_state([&](Place /*place*/, const Game& game, StateView state) {
    budget.spend();
    values.push_back(game.values->value(state));
  });
  if (values.size() > 1) {
    out.say("Values add by xor: write them in binary, and mark each column with an odd number of ones.");
    out.binary_columns(values, 2);
  }
  if (verdict.winner == Winner::second) {
    return out.say("The value is 0. Every move changes it, and the other player can bring it back to 0.");
  }
  const Integer total = xor_of(values);
  out.say("The value is {}, and the mover wins by making it 0:", total);
  const PlacedMoves& moves = verdict.winning.listed();
  const std::size_t shown = std::min(moves.size(), Explanation::kMostRows);
  for (std::size_t i = 0; i < shown; ++i) {
    const Integer before = position.game(moves[i].place).values->value(position.state(moves[i].place));
    out.say("  {}: value {} becomes {}", position.describe(moves[i], Detail::brief), before, before ^ total);
  }
  if (!verdict.winning.total()) return out.say("  ... and perhaps more");
  out.more_than_shown(*verdict.winning.total(), shown);
}

void explain_best_play(Position position, Goal goal, Explanation& out) {
  Searcher& search = *position.parts[0].game->search;
  if (goal.quantity == Quantity::winner) goal = Goal::fastest_win(goal.misere);
  goal.counts_moves ? out.say("A line of best play, in which the winner hurries and the loser stalls:")
                    : out.say("A line of best play, found by searching every move:");
  for (std::size_t turn = 0; turn < Explanation::kMostRows; ++turn) {
    std::optional<PlacedMove> best;
    std::int64_t best_worth = 0;
    for (Move& move : position.moves({})) {
      const std::int64_t worth = worth_of(move, search, goal);
      if (best && worth <= best_worth) continue;
      best = {{}, std::move(move)};
      best_worth = worth;
    }
    if (!best) return out.say("  The game is over.");
    std::string words = position.describe(*best, Detail::brief);
    if (goal.quantity == Quantity::score) words += tr(" (leads by {} from here on)", best_worth);
    turn % 2 == 0 ? out.say("  first  player: {}", words) : out.say("  second player: {}", words);
    position = position.after(*best);
  }
  out.line("  ...");
}

/// Who wins after each of the first few moves.
void explain_options(const Position& position, Question question, Explanation& out, Budget& budget) {
  question.ask = Ask::winner;
  question.max_moves = 0;
  question.wants_length = question.may_conjecture = false;
  std::size_t shown = 0;
  const auto list_moves = [&] {
    position.each_state([&](Place place, const Game& /*game*/, StateView /*state*/) {
      for (Move& move : position.moves(place)) {
        if (shown++ >= Explanation::kMostRows) break;
        const PlacedMove placed{place, std::move(move)};
        const Winner next = solve(position.after(placed), question, budget).winner;
        out.say("  {}: {}", position.describe(placed, Detail::brief),
                next == Winner::draw     ? translated_in("a move", "draws")
                : next == Winner::second ? translated_in("a move", "wins")
                                         : translated_in("a move", "loses"));
      }
    });
  };
  bool is_whole = false;
  limit_met_by([&] { is_whole = budget.finishes_within(tuning::kExplainedMoves, list_moves); });
  if (!is_whole) shown = SIZE_MAX;
  if (shown == 0) out.say("  none: the game is over");
  if (shown > Explanation::kMostRows) out.line("  ...");
}

void explain_method(const Position& position, const Question& question, const Verdict& verdict,
                    Explanation& out, Budget& budget) {
  if (verdict.proof_in_words) {
    for (const std::string& line : verdict.proof_in_words()) out.line("{}", line);
  } else if (verdict.technique == Technique::proof) {
    PositionProofs proofs(position, budget);
    const std::optional<Position> by_values =
        question.misere ? std::nullopt : proofs.proved({Quantity::value});
    if (by_values) return explain_sum_of_values(*by_values, verdict, out, budget);
    const Part proved = proofs.proved({Quantity::winner, question.misere}).value().parts[0];
    proved.game->winners->explain(proved.states, question.misere, out);
  } else if (verdict.technique == Technique::values) {
    explain_sum_of_values(position, verdict, out, budget);
  } else if (verdict.partizan && verdict.partizan->canonical) {
    explain_forms(position, *verdict.partizan, out, budget);
  } else if (verdict.technique == Technique::tame || verdict.technique == Technique::quotient) {
    MisereSolver(budget).theory(verdict.technique).explain(position, out);
  } else if (verdict.technique == Technique::theory) {
    StateList storage;
    position.parts[0].game->winners->explain(states_of_one_game(position, storage), question.misere, out);
  } else if (verdict.technique == Technique::lone_search && (!verdict.is_winner_only() || verdict.score)) {
    explain_best_play(position, make_plan(position, question, [] { return false; }).goal, out);
  } else {
    out.say(
        "A position wins if some move leads to one that loses, and loses if all moves lead to ones that "
        "win.");
    if (const ProgramPointer& rules = position.parts[0].game->program;
        verdict.can_cycle() && rules && rules->ends_in(Winner::draw)) {
      out.say("This is worked backwards from the ends of the game. What is neither won nor lost is drawn.");
    } else if (verdict.can_cycle()) {
      out.say(
          "Play can repeat here, so this is worked backwards from the ends of the game. What is left is "
          "drawn.");
    } else if (question.misere && !verdict.is_winner_only()) {
      out.say("Grundy values do not decide misere play, so the whole position was searched.");
    }
    out.say("The moves:");
    explain_options(position, question, out, budget);
  }
}

void explain_rewrites(const Position& position, Explanation& out, Budget& budget) {
  std::set<const Game*> seen;
  for (const auto& [game, states] : position.parts) {
    if (!game->program || !game->search || !seen.insert(game.get()).second) continue;
    std::vector<std::string> lines = describe_rewrites(*rewritten(*game->program, budget));
    std::ranges::copy(game->search->remarks(), std::back_inserter(lines));
    if (lines.empty()) continue;
    out.line("");
    out.say("A long search of {} saves work in these ways:", game->name(Detail::brief));
    for (const std::string& line : lines) out.line("  {}", line);
  }
}

}  // namespace

std::string explain(const Position& position, const Question& question, const Verdict& verdict,
                    Budget& budget) {
  if (!verdict.premises.empty()) return "";
  const Budget::Overtime overtime(budget, Budget::Overtime::kToFinish);
  Explanation out;
  const std::optional<std::string> limit = limit_met_by([&] {
    explain_method(position, question, verdict, out, budget);
    if (verdict.technique != Technique::proof) explain_rewrites(position, out, budget);
  });
  if (limit) out.say("The explanation is cut short: {}", *limit);
  return out.text();
}

}  // namespace nimber

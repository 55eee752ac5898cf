#include "methods/proofs/windows.hpp"

#include "games/partizan/partizan_games.hpp"
#include "laws/automata/automaton.hpp"
#include "laws/induction/proof.hpp"
#include "methods/plan.hpp"
#include "methods/techniques.hpp"
#include "planner/tuning.hpp"

namespace nimber {
namespace {

void decide_by_leads(const Position& position, SteadyHeap& heap, Verdict& verdict, Budget& budget) {
  const Question& question = verdict.question;
  const Integer& size = position.state({})[0];
  const auto cell_for = [&](Side side) {
    return Cell{Quantity::score, heap.lead(size, side, question.misere)};
  };
  const Cell own = cell_for(position.to_move);
  verdict.set(heap.traits.quantity == Quantity::score ? own : Cell::of(own.winner()));
  if (verdict.winner == Winner::draw) verdict.drawing.emplace(question.max_moves, budget);
  if (!question.wants_moves()) return;
  if (heap.traits.is_partizan) {
    if (const auto outcome = outcome_of({cell_for(Side::left).winner(), cell_for(Side::right).winner()}))
      verdict.partizan.emplace().outcome = outcome;
  }
  const auto worth_of = [&](const Move& move) {
    return cell_code(Integer(move.gain) -
                     heap.lead(move.after[0][0], opponent_of(position.to_move), question.misere));
  };
  add_moves_by_worth(position, worth_of, verdict);
}

}  // namespace

bool may_have_window(const Game& game) {
  const Traits& traits = game.traits();
  return game.steady ||
         (game.program && !game.lacks_window && (traits.is_partizan || traits.quantity == Quantity::score) &&
          game.program->arity() == 1 && game.program->is_all_numbers() && !traits.may_split &&
          !traits.has_gaps && !traits.has_signs);
}

SteadyHeap* steady_heap_of(const Game& game, Budget& budget) {
  if (game.steady || !may_have_window(game)) return game.steady.get();
  try {
    budget.finishes_within(tuning::kSteadiness, [&] {
      game.steady = std::make_shared<SteadyHeap>(
          game.rules, induction::Proof(game.program, {}, budget).prove_steady(), budget);
    });
  } catch (const automata::Unprovable&) {  // NOLINT(bugprone-empty-catch): it stays null
  }
  game.lacks_window = !game.steady;
  return game.steady.get();
}

bool may_have_window(const Position& position, const Question& question) {
  const auto may_have_one = [](const Part& part) {
    const Game& own = part.game->positive ? *part.game->positive : *part.game;
    return !part.states.empty() && may_have_window(own);
  };
  const bool is_plain = position.is_lone() && !position.parts[0].game->positive;
  return (is_plain || !question.misere) && std::ranges::any_of(position.parts, may_have_one);
}

std::optional<Verdict> solve_by_window(const Position& position, const Question& question, Budget& budget) {
  Position steady = position;
  std::shared_ptr<SteadyHeap> heap;
  for (Part& part : steady.parts) {
    const GamePointer own = part.game->positive ? part.game->positive : part.game;
    if (steady_heap_of(*own, budget) == nullptr) continue;
    heap = own->steady;
    const GamePointer same = completed(
        {.rules = heap, .notation = own->notation, .forms = std::bind_front(make_window_forms, heap)},
        budget);
    part.game = part.game->positive ? negative_of(same) : same;
  }
  if (!heap) return std::nullopt;
  const bool has_forms = heap->traits.quantity == Quantity::value && !question.misere;
  Verdict verdict = has_forms ? solve_by(make_plan(steady, question, [&] { return steady.can_cycle(); }),
                                         steady, question, budget)
                              : Verdict(question, budget);
  if (!has_forms) decide_by_leads(steady, *heap, verdict, budget);
  verdict.technique = Technique::proof;
  verdict.proof_in_words = [heap, misere = question.misere, is_sum = !position.is_lone()] {
    return is_sum ? std::vector{tr("All large heaps allow the same takes, so their canonical forms come from "
                                   "one table. The sum of the forms decides.")}
                  : window_in_words(*heap, misere);
  };
  return verdict;
}

std::vector<std::string> window_in_words(SteadyHeap& heap, bool misere) {
  const auto [from, stride] = heap.steadiness;
  const ProvedPeriod period = heap.period(misere);
  const std::size_t window = std::max<std::size_t>(heap.longest_take(), 1);
  const std::size_t first = std::max(period.preperiod + window, from) - window;
  const std::size_t length = std::lcm(period.length, stride);
  const std::string_view result = noun_of(heap.traits.is_partizan ? Quantity::outcome : Quantity::score);
  return {
      "1. " +
          (stride == 1
               ? tr("From heap {} on, all heaps allow the same takes, as far as they have the tokens.", from)
               : tr("From heap {} on, heaps that differ by {} allow the same takes, as far as they have the "
                    "tokens.",
                    from, stride)),
      "2. " + tr("No move takes more than {0}. So the {1} of a heap follows from the {0} heaps below it.",
                 window, result),
      "3. " + tr("By the table, each heap from {} to {} has the same {} as the heap {} above it.", first,
                 first + window - 1, result, length),
      "4. " + tr("Then so has the next heap, and by induction every later one.")};
}

}  // namespace nimber

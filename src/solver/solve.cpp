#include "solver/solve.hpp"

#include "solver/methods.hpp"
#include "solver/misere/misere_solver.hpp"
#include "solver/partizan/partizan_solver.hpp"
#include "solver/plan.hpp"

namespace nimber {
namespace {

bool can_cycle(const Position& position) {
  return std::ranges::any_of(position.parts, [](const Part& part) {
    for (std::size_t i = 0; part.game->cycles && i < part.states.size(); ++i) {
      if (part.game->cycles(part.states[i])) return true;
    }
    return false;
  });
}

Verdict follow(Plan plan, const Position& position, const Question& question, Budget& budget) {
  Verdict verdict(question, budget);
  switch (verdict.method = plan.method) {
    case Method::theory:
      solve_by_theory(position, question, verdict, budget);
      break;
    case Method::values:
      solve_by_values(position, question, verdict, budget);
      break;
    case Method::lone_search:
      solve_by_lone_search(position, question, plan.goal, verdict, budget);
      break;
    case Method::sum_search:
      solve_by_sum_search(position, question, verdict, budget);
      break;
    case Method::tame:
    case Method::quotient:
      MisereSolver(budget).solve(position, question, verdict);
      break;
    case Method::loopy_values:
      solve_by_loopy_values(position, question, verdict, budget);
      break;
    case Method::forms:
    case Method::cutoffs:
      PartizanSolver(budget).solve(position, question, verdict);
      break;
    case Method::retrograde:
      solve_by_retrograde(position, question, verdict, budget);
      break;
  }
  if (question.ask == Ask::move) verdict.keep_only_winner();
  return verdict;
}

Verdict solve_for_winner(Plan hopeful, const Position& position, const Question& question, Budget& budget) {
  try {
    return follow(hopeful, position, question, budget);
  } catch (const CycleError&) {
    return follow(make_plan(position, question, [] { return true; }), position, question, budget);
  }
}

/// Values and the look for cycles must see every position, and a search for the winner may need very few.
/// So the first get a share of the time, then the second its turn, and the first go on with what is left.
Verdict solve_values_or_winner(Plan hopeful, const Position& position, const Question& question,
                               Budget& budget) {
  std::optional<Verdict> whole;
  const auto try_whole = [&](double seconds) {
    const auto can_cycle_in_time = [&] {
      const Budget::Deadline deadline(budget, seconds);
      return can_cycle(position);
    };
    return limit_met_by([&] {
      whole.emplace(follow(make_plan(position, question, can_cycle_in_time), position, question, budget));
    });
  };
  const double share = 0.4 * budget.seconds_left();
  const double start = budget.elapsed();
  const double seconds = question.is_in_play ? std::min(1.0, share) : share;
  std::optional<std::string> limit = try_whole(seconds);
  if (whole) return std::move(*whole);
  // A deadline comes early by the time that it takes to free memory. A much earlier end is another limit.
  const bool may_go_on = budget.elapsed() - start >= seconds / 2;
  if (!may_go_on || budget.memory_used() > 0.5) forget_searches(position);

  Question narrower = question;
  narrower.ask = Ask::move;
  std::optional<Verdict> winner;
  limit_met_by([&] {
    // A search through whole sums seldom helps.
    const Budget::Deadline deadline(
        budget, (hopeful.method == Method::lone_search ? 1 : 0.15) * budget.seconds_left());
    winner.emplace(solve_for_winner(hopeful, position, narrower, budget));
  });
  if (may_go_on && !(winner && (question.is_in_play || question.wants_length)))
    limit = try_whole(budget.seconds_left());
  if (whole) return std::move(*whole);
  if (!winner) throw LimitError(limit.value());
  if (!question.is_in_play)
    winner->notes.push_back(tr("only the winner and one move were found, since {}", limit.value()));
  return std::move(*winner);
}

Verdict decide(const Position& position, const Question& question, Budget& budget) {
  if (const std::optional<Plan> hopeful = make_hopeful_plan(position, question)) {
    const bool needs_no_value = question.ask == Ask::winner || question.ask == Ask::move;
    if (hopeful->method == Method::forms || (needs_no_value && hopeful->method == Method::lone_search))
      return solve_for_winner(*hopeful, position, question, budget);
    if (question.wants_moves()) return solve_values_or_winner(*hopeful, position, question, budget);
  }
  return follow(make_plan(position, question, [&] { return can_cycle(position); }), position, question,
                budget);
}

/// For a partizan position without a canonical form. With a draw it has none of the four outcomes.
void add_outcome(Position position, const Question& question, Verdict& verdict, Budget& budget) {
  BySide<Winner> winners{verdict.winner, verdict.winner};
  position.to_move = opponent_of(position.to_move);
  const Budget::Deadline deadline(budget, budget.seconds_left() / 2);
  const auto solve_other = [&] {
    winners[position.to_move] =
        decide(position, {.misere = question.misere, .ask = Ask::winner}, budget).winner;
  };
  if (limit_met_by(solve_other)) return;
  if (const std::optional<char> outcome = outcome_of(winners)) verdict.partizan.emplace().outcome = outcome;
}

/// Nobody has asked for it, so unless the heaps are small it gets about as much effort as the winner took.
void add_genus(const Position& position, std::uint64_t steps_for_winner, Verdict& verdict, Budget& budget) {
  constexpr std::uint64_t kLeastSteps = 400'000;
  constexpr std::uint64_t kMostSteps = 4'000'000;
  constexpr std::size_t kFewTokens = 32;
  std::size_t tokens = 0;
  bool tests_symmetry = false;
  position.each_state([&](Place /*place*/, const Game& game, StateView state) {
    tests_symmetry = tests_symmetry || (game.program && !game.program->symmetries.empty());
    tokens += game.quotient ? std::min(saturated_size(state[0]), kFewTokens) : kFewTokens;
  });
  const std::uint64_t steps = tokens < kFewTokens || tests_symmetry
                                  ? kMostSteps
                                  : std::clamp(steps_for_winner, kLeastSteps, kMostSteps);
  const Budget::Deadline deadline(budget, budget.seconds_left() / 2);
  try {
    limit_met_by([&] {
      budget.finishes_within(steps, [&] { verdict.genus = MisereSolver(budget).genus(position).text(); });
    });
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): best play meets no such cycle or fault
  }
}

}  // namespace

Verdict solve(const Position& position, const Question& question, Budget& budget) {
  Question own = question;
  if (question.ask == Ask::move) own.max_moves = std::min<std::size_t>(question.max_moves, 1);
  const std::uint64_t first_step = budget.steps();
  Verdict verdict = decide(position, own, budget);
  if (position.is_partizan() && !verdict.partizan && question.wants_description())
    add_outcome(position, question, verdict, budget);
  if (has_misere_theory(position, question) && question.wants_description() && !verdict.can_cycle())
    add_genus(position, budget.steps() - first_step, verdict, budget);
  if (question.wants_length) add_length(position, own, verdict, budget);
  if (verdict.is_winner_only) verdict.keep_only_winner();
  return verdict;
}

void forget_searches(const Position& position) {
  for (const Part& part : position.parts) {
    if (part.game->search) part.game->search->forget();
  }
}

Cell cell_of(const Position& position, const Question& question, Budget& budget) {
  const Verdict verdict = solve(position, question, budget);
  if (question.ask == Ask::winner) return Cell::of(verdict.winner);
  if (verdict.score) return {Quantity::score, *verdict.score};
  return verdict.value && !verdict.can_cycle() ? Cell{Quantity::value, cell_code(*verdict.value)}
                                               : Cell::of(verdict.winner);
}

}  // namespace nimber

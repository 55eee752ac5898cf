#include "methods/misere/misere_solver.hpp"

#include "games/heaps/heap_quotient.hpp"
#include "planner/portfolio.hpp"

namespace nimber {
namespace {

/// The error for a position out of reach: the limit that was met, and how far the quotient got.
std::string refusal(const Position& position, std::string_view limit) {
  HeapQuotient* const heaps = shared_heap_quotient(position);
  const std::string reach =
      heaps == nullptr || heaps->quotient().games() < 2
          ? ""
          : tr("; the game's misere quotient decides all sums of heaps up to {}, where it has {}",
               heaps->quotient().games() - 1,
               counted(heaps->quotient().monoid().order(), "{} element", "{} elements"));
  return tr("{}: {}{}", too_large_to_search(), limit, reach);
}

}  // namespace

void MisereSolver::prefer_known_quotient(const Position& position) {
  const HeapQuotient* const heaps = shared_heap_quotient(position);
  const auto is_reached = [&](const Part& part) {
    return std::ranges::all_of(part.states.numbers(),
                               [&](const Integer& heap) { return heaps->has_reached(heap); });
  };
  if (heaps != nullptr && std::ranges::all_of(position.parts, is_reached))
    std::iter_swap(methods_.begin(), std::ranges::find(methods_, Technique::quotient));
}

Technique MisereSolver::choose(absl::FunctionRef<void(Technique)> work) {
  const auto first = first_to_finish(
      {{{}, [&] { work(methods_[0]); }}, {{}, [&] { work(methods_[1]); }}, {{}, [&] { work(methods_[2]); }}},
      budget_);
  std::swap(methods_[0], methods_[first]);
  return methods_[0];
}

Winner MisereSolver::winner_by(Technique method, const Position& position) {
  if (method != Technique::sum_search) return theory(method).winner(position);
  try {
    if (!search_) search_ = std::make_shared<SumSearch>(true, budget_);
    return search_->winner(position);
  } catch (const LimitError& limit) {
    search_limit_ = limit.what();
    search_.reset();
    throw;
  }
}

Winner MisereSolver::winner(const Position& position) try {
  Winner found{};
  prefer_known_quotient(position);
  choose([&](Technique method) { found = winner_by(method, position); });
  return found;
} catch (const LimitError& limit) {
  throw LimitError(refusal(position, search_limit_.value_or(limit.what())));
}

void MisereSolver::solve(const Position& position, const Question& question, Verdict& verdict) {
  // A judge asks about one sum after another, and a search that has served once mostly knows the next.
  const bool is_shared = question.ask == Ask::winner && position.parts.size() == 1;
  std::shared_ptr<SumSearch>& shared = position.game({}).misere_sums;
  if (is_shared) search_ = std::move(shared);
  verdict.winner = winner(position);
  verdict.technique = methods_[0];
  if (is_shared && verdict.technique == Technique::sum_search) shared = search_;
  if (verdict.winner == Winner::second || !question.wants_moves()) return;
  const auto add_moves = [&](Technique method, MoveTally& tally) {
    method == Technique::sum_search
        ? search_->add_winning_moves(position, question.ask == Ask::everything, tally)
        : theory(method).add_moves(position, tally);
  };
  verdict.seek_moves([&] {
    // A search may find the winner at once, and yet take long over the other moves.
    limit_met_by([&] {
      if (verdict.technique != Technique::sum_search) return;
      verdict.technique = choose([&](Technique method) {
        MoveTally trial(0, budget_);
        winner_by(method, position);
        if (method == Technique::sum_search) add_moves(method, trial);
      });
    });
    const Budget::Overtime overtime(budget_, Budget::Overtime::kToFinish);
    winner_by(verdict.technique, position);
    add_moves(verdict.technique, verdict.winning);
  });
}

Genus MisereSolver::genus(const Position& position) {
  // The search and the quotient would go through every smaller heap.
  constexpr int kLargestHeap = 5000;
  const auto is_huge = [](const Part& part) {
    return (part.game->quotient || part.game->traits().is_subtraction) &&
           std::ranges::any_of(part.states.numbers(),
                               [](const Integer& heap) { return heap > kLargestHeap; });
  };
  if (std::ranges::any_of(position.parts, is_huge)) return tame_->genus(position);
  Genus found;
  prefer_known_quotient(position);
  choose([&](Technique method) {
    found = method == Technique::sum_search ? genera_.of(position) : theory(method).genus(position);
  });
  return found;
}

}  // namespace nimber
